import { MAX_PAGE_BYTES } from '../text-file.ts';
import { recordError, type SourceRecord, TOO_LONG } from './record.ts';

export function* jsonLinesRecords(chunks: Iterable<string>, source: string): Generator<SourceRecord> {
  let position = 0;
  let rest = '';
  function* parse(lines: string[]): Generator<SourceRecord> {
    for (const line of lines) {
      const record: SourceRecord = { fields: undefined, source, unit: 'line', position: ++position };
      const json = line.trim();
      if (json === '') continue;
      try {
        record.fields = JSON.parse(json);
      } catch (error) {
        throw recordError(
          record,
          `this is not valid JSON (${(error as Error).message}). Each line must hold one whole record.`,
        );
      }
      yield record;
    }
  }
  for (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    if (lines[0].length > MAX_PAGE_BYTES) throw recordError({ source, unit: 'line', position: position + 1 }, TOO_LONG);
    rest = lines.pop() as string;
    yield* parse(lines);
  }
  yield* parse([rest]);
}
