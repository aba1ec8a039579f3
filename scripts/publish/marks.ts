import { fromUtf8, toUtf8 } from '../../src/format/bytes.ts';
import { VALUE_PREFIX } from '../../src/format/keys.ts';
import type { Namespace } from './namespace.ts';
import { CALM, GRACE, SWEPT_MEMORY } from './timing.ts';

export const MARKS_KEY = 'edge25/clean-up';

export interface Mark {
  at: number;
  /** Set once a clean-up has acted on the mark, which is then kept only as a warning to others. */
  swept: boolean;
}

/** By value key. A marked value may be gone, whatever a listing says. */
export type Marks = Map<string, Mark>;

export const isDue = (mark: Mark, now: number): boolean => !mark.swept && now - mark.at >= GRACE;

/** Whether a clean-up may be deleting the value now, or may do so before a command that starts now is done. */
export const isAtRisk = (mark: Mark, now: number): boolean => mark.swept || now - mark.at >= CALM;

type MarkGroup = Mark & { hashes: string[] };

function decodeMarks(stored: Uint8Array): Marks {
  const marks: Marks = new Map();
  for (const { at, swept, hashes } of JSON.parse(fromUtf8(stored)) as MarkGroup[]) {
    if (!Number.isFinite(at)) throw new TypeError('A mark has no time');
    const mark = { at, swept };
    for (const hash of hashes) if (!swept || Date.now() - at < SWEPT_MEMORY) marks.set(VALUE_PREFIX + hash, mark);
  }
  return marks;
}

export async function readMarks(kv: Namespace): Promise<Marks> {
  const stored = await kv.get(MARKS_KEY);
  try {
    return stored ? decodeMarks(stored) : new Map();
  } catch {
    // Nobody deletes on a record that they cannot read, so it is as good as none. The next clean-up starts afresh.
    return new Map();
  }
}

/** All marks share one key, so that marking any number of values costs one write. */
export async function writeMarks(kv: Namespace, marks: Marks, deadline: number): Promise<void> {
  const groups = new Map<Mark, MarkGroup>();
  for (const [key, mark] of marks) {
    const group = groups.get(mark) ?? { ...mark, hashes: [] };
    group.hashes.push(key.slice(VALUE_PREFIX.length));
    groups.set(mark, group);
  }
  await kv.put([{ key: MARKS_KEY, bytes: toUtf8(JSON.stringify([...groups.values()])) }], deadline);
}
