import { type ParsedTokenInfo, TokenType } from '@streamparser/json';
import { UserError } from '../../user-error.ts';
import { looseName } from './record.ts';

const MAX_LISTS_NAMED = 8;
const MAX_DEPTH = 4;

/** Learns from a file's tokens where its records are, when it does not start with a list. */
export class JsonLayout {
  /** For each open object its latest key, and for each open list null. */
  private readonly path: (string | null)[] = [];
  private previous?: ParsedTokenInfo;
  private readonly lists = new Set<string>();
  private hasId = false;
  private readonly idNames: string[];
  /** How many values stand at the top. More than one means that each is a record. */
  values = 0;

  constructor(idNames: string[]) {
    this.idNames = idNames.map(looseName);
  }

  add(info: ParsedTokenInfo): void {
    const { path, previous } = this;
    const { token } = info;
    if (token === TokenType.COLON) {
      path[path.length - 1] = String(previous?.value);
      this.hasId ||= path.length === 1 && this.idNames.includes(looseName(String(previous?.value)));
    } else if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      if (path.length === 0) this.values++;
      const startsList = token === TokenType.LEFT_BRACE && previous?.token === TokenType.LEFT_BRACKET;
      if (startsList && path.length <= MAX_DEPTH && path.indexOf(null) === path.length - 1) {
        if (this.lists.size < MAX_LISTS_NAMED) this.lists.add(path.slice(0, -1).join('.'));
      }
      path.push(token === TokenType.LEFT_BRACE ? '' : null);
    } else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) {
      path.pop();
    }
    if (token !== TokenType.SEPARATOR) this.previous = { ...info };
  }

  /** The dotted path of the list of records, or nothing when the values at the top are the records. */
  recordsPath(source: string): string | undefined {
    const lists = [...this.lists];
    if (this.values > 1 || lists.length === 0) return undefined;
    if (lists.length === 1 && !this.hasId) return lists[0];
    throw new UserError(
      `${source}: it is not plain which list holds the records. Set "catalog.records" to ` +
        `${lists.map((path) => `"${path}"`).join(' or ')}, or put [ and ] around a single record.`,
    );
  }
}
