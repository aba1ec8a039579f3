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

export const given = (name: string, value: number, about?: string): Explanation =>
  about === undefined ? { name, value } : { name, value, about };

export function sum(name: string, parts: Explanation[], about?: string): Explanation {
  const value = parts.reduce((total, part) => total + part.value, 0);
  return { ...given(name, value, about), formula: 'sum', parts };
}

export function product(name: string, parts: Explanation[], about?: string): Explanation {
  const value = parts.reduce((total, part) => total * part.value, 1);
  return { ...given(name, value, about), formula: 'product', parts };
}
