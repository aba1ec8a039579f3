import { viewOf } from '../../src/format/bytes.ts';
import { PassageDirectory, PassageValue } from '../../src/format/passages.ts';
import type { IndexAccess } from '../../src/search/search.ts';
import { type Judgment, namesOf } from './judgment.ts';

const SHOWN = 5;

/** A page that has moved, or a column of notes taken for URLs, would otherwise lower the figures unseen. */
export async function warnOfUnknownAnswers({ manifest, store }: IndexAccess, judgments: Judgment[]): Promise<void> {
  const unknown = new Set(judgments.flatMap(({ grades }) => [...grades.keys()]));
  const { count } = new PassageDirectory(viewOf(manifest.passageStarts));
  for (let value = 0; value < count && unknown.size > 0; value++) {
    const [text] = await store.texts([manifest.keyOf(value)]);
    const pages = new PassageValue(text ?? '');
    for (let page = 0; page < pages.pageCount; page++) {
      for (const name of namesOf(pages.page(page).summary, judgments[0].by)) unknown.delete(name);
    }
  }
  if (unknown.size === 0) return;
  const names = [...unknown].slice(0, SHOWN).map((name) => JSON.stringify(name));
  console.error(
    `warning: the index has no page for ${unknown.size} of the right answers, which count as misses: ` +
      `${names.join(', ')}${unknown.size > SHOWN ? ', …' : '.'} Check their spelling and base path.`,
  );
}
