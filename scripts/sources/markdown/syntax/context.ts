import type { Env, StateBlock } from 'markdown-it';
import type { GeneratorName } from '../../../config/config.ts';

/** What the rules know and learn about the page that is being rendered. */
export interface RenderContext extends Env {
  file: string;
  generator: GeneratorName;
  /** How many more characters may be looked through for the ends of tags and expressions. */
  lookahead: number;
  /** Whether it uses includes or macros, whose text is missing. */
  incomplete: boolean;
}

export const contextOf = (state: { env: Env }): RenderContext => state.env as RenderContext;

export const lineStart = (state: StateBlock, line: number): number => state.bMarks[line] + state.tShift[line];

export const lineText = (state: StateBlock, line: number): string =>
  state.src.slice(lineStart(state, line), state.eMarks[line]);

/** Lets a block rule end a paragraph without a blank line. */
export const INTERRUPTS = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };
