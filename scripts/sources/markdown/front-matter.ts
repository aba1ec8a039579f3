import { UserError } from '../../user-error.ts';
import { isObject } from '../catalog/record.ts';
import { tidy } from '../plain-text.ts';
import { lineAt } from '../text-file.ts';

/** The settings at the top of a page. Keys match in any letter case, as in Hugo. */
export class FrontMatter {
  private readonly values: Map<string, unknown>;

  constructor(values: unknown) {
    const entries = isObject(values) ? Object.entries(values) : [];
    this.values = new Map(entries.map(([key, value]) => [key.toLowerCase(), value]));
  }

  get(key: string): unknown {
    return this.values.get(key);
  }

  within(key: string): FrontMatter {
    return new FrontMatter(this.get(key));
  }

  list(key: string): unknown[] {
    return [this.get(key) ?? []].flat();
  }

  text(key: string): string {
    const value = this.get(key) ?? '';
    if (value instanceof Date) return value.toISOString();
    return typeof value === 'object' || value === 'null' || value === '~' ? '' : tidy(String(value));
  }

  isOn(key: string): boolean {
    return /^(true|yes|on|1)$/i.test(this.text(key));
  }

  isOff(key: string): boolean {
    return /^(false|no|off|0)$/i.test(this.text(key));
  }
}

type Refuse = (line: number, cause: string) => never;

async function parseYaml(source: string, refuse: Refuse): Promise<unknown> {
  const { parseDocument } = await import('yaml');
  // The failsafe schema keeps `title: 1.10` and `id: 007` as they are written.
  const document = parseDocument(source, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error) {
    const advice = error.code === 'BLOCK_AS_IMPLICIT_KEY' ? '; put quotes around a value that has a colon' : '';
    refuse(lineAt(source, error.pos[0]), error.message + advice);
  }
  return document.toJS();
}

async function parseToml(source: string): Promise<unknown> {
  return (await import('smol-toml')).parse(source);
}

const FORMATS = [
  {
    name: 'YAML',
    opening: /^\s*---(?:yaml)?[ \t]*\n(?=\s*(?:#.*\n\s*)*(?:["']?[\p{L}\w$.][\p{L}\w$. -]*["']?:|\{|---))/u,
    closing: /^(?:---+|\.\.\.)[ \t]*$/m,
    parse: parseYaml,
  },
  { name: 'TOML', opening: /^\s*\+\+\+ *\n/, closing: /^\+\+\+[ \t]*$/m, parse: parseToml },
  {
    name: 'JSON',
    opening: /^\{ *\n(?=\s*")/,
    closing: /^\}[ \t]*$/m,
    parse: (source: string) => JSON.parse(`{${source}}`),
  },
];

/** Parts a page into its front matter and its Markdown, in which every line keeps its number. */
export async function splitFrontMatter(text: string, file: string): Promise<{ matter: FrontMatter; body: string }> {
  for (const { name, opening, closing, parse } of FORMATS) {
    const start = opening.exec(text)?.[0].length;
    if (start === undefined) continue;
    const refuse: Refuse = (line, cause) => {
      const place = `${file}, line ${lineAt(text, start) + line - 1}`;
      throw new UserError(`${place}: the front matter is not valid ${name} (${cause}).`);
    };
    const end = closing.exec(text.slice(start)) ?? refuse(0, 'it is never closed');
    let values: unknown;
    try {
      values = await parse(text.slice(start, start + end.index), refuse);
    } catch (error) {
      if (error instanceof UserError) throw error;
      refuse((error as { line?: number }).line ?? 1, (error as Error).message.split('\n', 1)[0]);
    }
    // A sentence between two rules is text.
    if (typeof values === 'string') break;
    const bodyAt = start + end.index + end[0].length;
    return { matter: new FrontMatter(values), body: '\n'.repeat(lineAt(text, bodyAt) - 1) + text.slice(bodyAt) };
  }
  return { matter: new FrontMatter({}), body: text };
}
