import { JSONParser, type JSONParserOptions } from '@streamparser/json';
import type { CatalogConfig } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';
import { MAX_PAGE_BYTES } from '../text-file.ts';
import { JsonLayout } from './json-layout.ts';
import { idNames, recordError, type SourceRecord, TOO_LONG } from './record.ts';

/** Feeds the parser line by line, so that an error can name its line. Pauses after each chunk. */
function* feed(parser: JSONParser, chunks: Iterable<string>, source: string): Generator<number> {
  let position = 1;
  let ending = false;
  try {
    for (const chunk of chunks) {
      for (const line of chunk.split(/^/m)) {
        parser.write(line);
        if (line.endsWith('\n')) position++;
      }
      yield chunk.length;
    }
    ending = true;
    if (!parser.isEnded) parser.end();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = (error as Error).message
      .replace(/ (at (chunk )?position|in state).*/s, '')
      .replace(/ [A-Z_]+ \((.*)\)/, ' $1');
    const problem = ending ? 'the file ends in the middle of a value' : cause;
    throw recordError({ source, unit: 'line', position }, `this is not valid JSON (${problem}).`);
  }
}

/** Values may follow one another at the top, and each is let go once it is reported. */
const newParser = (paths: JSONParserOptions['paths']): JSONParser =>
  new JSONParser({ paths, keepStack: false, separator: '' });

function findRecords(open: () => Iterable<string>, source: string, catalog: CatalogConfig): string | undefined {
  const layout = new JsonLayout(idNames(catalog));
  const parser = newParser(['$.*.*']);
  parser.onValue = () => {};
  parser.onToken = (token) => layout.add(token);
  for (const _ of feed(parser, open(), source)) if (layout.values > 1) break;
  return layout.recordsPath(source);
}

/** Streams a list of records, the one list inside an object, or records that follow one another. */
export function* jsonRecords(
  open: () => Iterable<string>,
  source: string,
  catalog: CatalogConfig,
  isList: boolean,
): Generator<SourceRecord> {
  const path = isList ? undefined : (catalog.records ?? findRecords(open, source, catalog));
  const parser = newParser([isList ? '$.*' : path === undefined ? '$' : `$.${path}.*`]);
  const ready: SourceRecord[] = [];
  let [position, unfinished] = [0, 0];
  parser.onValue = ({ value }) => {
    ready.push({ fields: value, source, unit: 'record', position: ++position });
  };
  for (const length of feed(parser, open(), source)) {
    unfinished = ready.length > 0 ? 0 : unfinished + length;
    if (unfinished > MAX_PAGE_BYTES) throw recordError({ source, unit: 'record', position: position + 1 }, TOO_LONG);
    yield* ready.splice(0);
  }
  yield* ready;
  if (position === 0 && path !== undefined) {
    throw new UserError(`${source} has no records under "${path}". Check "catalog.records".`);
  }
}
