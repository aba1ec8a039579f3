import type { Shard } from '../format/dictionary.ts';
import { PostingList } from '../format/postings/list.ts';
import { Field } from '../format/settings.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { hasAnyOf } from '../ranking/matching.ts';
import type { Form } from '../ranking/terms.ts';
import { TopK } from '../ranking/top-k.ts';
import { type Dictionary, peekFrequencies } from './dictionary.ts';

const MOST_COMPLETIONS = 32;
/** A prefix of one letter can span many shards. One round's worth is read, and more only if it would find nothing. */
const USUAL_SHARDS = 5;
const MOST_SHARDS = 30;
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
  const likeliest = choose(dictionary, prefix, USUAL_SHARDS);
  const pages = likeliest.length === MOST_COMPLETIONS ? among() : undefined;
  if (!pages) return likeliest;
  const allowed = choose(dictionary, prefix, USUAL_SHARDS, pages);
  const mayGoOn = allowed.length === 0 && dictionary.values.missingCount === 0;
  return mayGoOn ? choose(dictionary, prefix, MOST_SHARDS, pages) : allowed;
}

function choose(dictionary: Dictionary, prefix: string, shards: number, pages?: DocumentSet): Form[] {
  const top = new TopK(MOST_COMPLETIONS);
  const entries: { text: string; shard: Shard; at: number }[] = [];
  dictionary.scan(prefix, shards, (shard) => {
    if (shard.keyLength === prefix.length) return;
    const key = likelihood(shard);
    if (key <= top.threshold || (pages && !mayBeOn(pages, new PostingList(shard, shard.payloadAt)))) return;
    top.offer(entries.push({ text: shard.key(prefix), shard, at: shard.payloadAt }) - 1, key);
  });
  const ranked = top.ranked();
  return ranked.map(({ document, key }) => {
    const { text, shard, at } = entries[document];
    return { text, list: dictionary.listAt(text, shard, at), weight: (key / ranked[0].key) ** LIKELIHOOD_POWER };
  });
}

/** A list in parts is too common to be worth fetching for the answer. */
const mayBeOn = (pages: DocumentSet, list: PostingList): boolean => list.blocks.partCount > 0 || hasAnyOf(list, pages);
