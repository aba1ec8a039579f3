import { type Explanation, given } from './explanation.ts';

/** Lucene's form, which is never negative. */
export const idf = (documents: number, df: number): number => Math.log(1 + (documents - df + 0.5) / (df + 0.5));

/** How a term's frequency in one field turns into score. */
export class FieldScoring {
  readonly name: string;
  readonly weight: number;
  readonly k1: number;
  readonly b: number;
  readonly averageLength: number;
  /** The tf-idf baseline: no saturation and no regard for length. */
  readonly linear: boolean;
  private readonly fixedNorm: number;
  private readonly normPerWord: number;

  constructor(name: string, parameters: { weight: number; k1: number; b: number }, averageLength = 1, linear = false) {
    this.name = name;
    this.weight = parameters.weight;
    this.k1 = parameters.k1;
    this.b = parameters.b;
    this.averageLength = averageLength;
    this.linear = linear;
    this.fixedNorm = this.k1 * (1 - this.b);
    this.normPerWord = (this.k1 * this.b) / averageLength;
  }

  /** `scale` is the term's weight times its idf. */
  score(scale: number, tf: number, length: number): number {
    return scale * this.weight * (this.linear ? tf : tf / (tf + this.fixedNorm + this.normPerWord * length));
  }

  /** No document scores more if its tf, and its tf ÷ length, are at most these: the score rises with both. */
  bound(scale: number, tf: number, density: number): number {
    return this.score(scale, tf, tf / density);
  }

  explain(termWeight: number, termIdf: number, tf: number, length: number): Explanation {
    const parts = [given('weight', termWeight * this.weight), given('idf', termIdf), given('tf', tf)];
    const scored = given(this.linear ? 'tfidf' : 'bm25', this.score(termWeight * termIdf, tf, length), this.name);
    if (this.linear) return { ...scored, formula: 'product', parts };
    parts.push(
      given('k1', this.k1),
      given('b', this.b),
      given('length', length),
      given('avgLength', this.averageLength),
    );
    return { ...scored, formula: 'weight * idf * tf / (tf + k1 * (1 - b + b * length / avgLength))', parts };
  }
}
