/** A named part of a score. A leaf is a given number; any other part follows from its `parts` by its `formula`. */
export interface Explanation {
  name: string;
  value: number;
  /** `sum`, `product`, or arithmetic over the names of the parts. */
  formula?: string;
  /** The word, field or signal that the part is about. */
  about?: string;
  parts?: Explanation[];
}
