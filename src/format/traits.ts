/*
 * A byte for each document, up to the last that has any: the top bit marks a copy of the document before, and the
 * others say by how many 128ths its score is lowered. Records have neither, so a catalog stores nothing.
 */
const COPY = 128;
const STEPS = 128;

export function encodeTraits(prior: number, copyOfPrevious: boolean): number {
  const lowered = Math.min(STEPS - 1, Math.max(0, Math.round((1 - prior) * STEPS)));
  return lowered + (copyOfPrevious ? COPY : 0);
}

export function priorOf(traits: Uint8Array, document: number): number {
  return document < traits.length ? 1 - (traits[document] % COPY) / STEPS : 1;
}

/** The first of the copies that `document` is one of. */
export function originalOf(traits: Uint8Array, document: number): number {
  let original = document;
  while (original < traits.length && traits[original] >= COPY) original--;
  return original;
}
