import type { FlatSection } from '../page.ts';
import { singleSpaced } from '../plain-text.ts';

/** Gathers one section's text, and where its weight changes. */
export class SectionText {
  readonly section: FlatSection;
  private pending = '';
  private weight = 1;
  private afterSpace = true;

  constructor(level: number, anchor: string, heading: string) {
    this.section = { level, anchor, heading, text: '' };
  }

  add(text: string, weight: number): void {
    if (weight !== this.weight) {
      this.flush();
      this.weight = weight;
    }
    this.pending += text;
  }

  space(): void {
    this.pending += ' ';
  }

  finish(): FlatSection {
    this.flush();
    this.section.text = this.section.text.trimEnd();
    return this.section;
  }

  private flush(): void {
    const { section, weight } = this;
    const text = singleSpaced(this.afterSpace ? this.pending.trimStart() : this.pending);
    this.pending = '';
    if (text === '') return;
    if (weight !== 1 && text !== ' ') {
      section.weights ??= [];
      const start = section.text.length;
      section.weights.push({ start: start + Number(text[0] === ' '), end: start + text.trimEnd().length, weight });
    }
    section.text += text;
    this.afterSpace = text.endsWith(' ');
  }
}
