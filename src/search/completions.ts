import type { Shard } from '../format/dictionary.ts';
import { PostingList } from '../format/postings/list.ts';
import { Field } from '../format/settings.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { hasAnyOf } from '../ranking/matching.ts';
import type { Form } from '../ranking/terms.ts';
import { TopK } from '../ranking/top-k.ts';
import { type Dictionary, peekFrequencies } from './dictionary.ts';

const MOST_COMPLETIONS = 32;
/** Flattens likelihoods into weights: a completion a tenth as likely counts half. */
const LIKELIHOOD_POWER = 0.3;

/** A word that names a page or a section is likelier to be what someone is typing. */
function likelihood(shard: Shard): number {
  const [documents, fields] = peekFrequencies(shard);
  const naming = fields & (1 << Field.title) ? 8 : fields & (1 << Field.headings) ? 3 : 1;
  return (documents * naming) / shard.keyLength;
}

/**
 * The likeliest longer words that start with `prefix`. When there are too many to take them all, those that are on
 * no page of `among` make way, so that results do not vanish under a filter or after the first part of a name.
 */
export function completionsOf(dictionary: Dictionary, prefix: string, among: () => DocumentSet | undefined): Form[] {
  const choose = (pages?: DocumentSet): { forms: Form[]; seen: number } => {
    const top = new TopK(MOST_COMPLETIONS);
    const entries: { text: string; shard: Shard; at: number }[] = [];
    let seen = 0;
    dictionary.scan(prefix, (shard) => {
      if (shard.keyLength === prefix.length) return;
      seen++;
      const key = likelihood(shard);
      if (key <= top.threshold || (pages && !mayBeOn(pages, new PostingList(shard, shard.payloadAt)))) return;
      top.offer(entries.push({ text: shard.key(), shard, at: shard.payloadAt }) - 1, key);
    });
    const ranked = top.ranked();
    const forms = ranked.map(({ document, key }) => {
      const { text, shard, at } = entries[document];
      return { text, list: dictionary.listAt(text, shard, at), weight: (key / ranked[0].key) ** LIKELIHOOD_POWER };
    });
    return { forms, seen };
  };
  const { forms, seen } = choose();
  const pages = seen > forms.length ? among() : undefined;
  return pages ? choose(pages).forms : forms;
}

/** A list in parts is too common to be worth fetching for the answer. */
const mayBeOn = (pages: DocumentSet, list: PostingList): boolean => list.blocks.partCount > 0 || hasAnyOf(list, pages);
