import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { EDGE25, runCommand } from '../command.ts';
import { inTurn, type Measure, type Row, repeat } from '../measure.ts';
import { type CatalogRecord, generateRecords } from '../records.ts';
import { medianOf } from '../statistics.ts';

/** Pairs of a file's name and its text. */
type Files = [string, string][];

const htmlPage = ({ title, text }: CatalogRecord): string =>
  `<!doctype html><html lang="en"><title>${title}</title><main><h1>${title}</h1><p>${text}</p></main></html>`;

const FORMATS: Record<string, (records: CatalogRecord[]) => Files> = {
  HTML: (records) => records.map((record) => [`${record.id}.html`, htmlPage(record)]),
  Markdown: (records) => records.map(({ id, title, text }) => [`${id}.md`, `---\ntitle: "${title}"\n---\n\n${text}\n`]),
  JSON: (records) => [['records.json', JSON.stringify(records)]],
  'JSON Lines': (records) => [['records.jsonl', records.map((record) => JSON.stringify(record)).join('\n')]],
  CSV: (records) => [['records.csv', Papa.unparse(records)]],
};

/** Builds the same records from each source format: as many as the smallest catalog has, and a hundredth of that. */
export const formats: Measure = async function* ({ scratch, catalogs: [catalog], runs }) {
  const [source, out] = ['source', 'out'].map((name) => join(scratch, name));
  const rows = await inTurn(Object.entries(FORMATS), async ([format, toFiles]) => {
    const row: Row = { format };
    for (const count of [Math.ceil(catalog.records / 100), catalog.records]) {
      const files = toFiles([...generateRecords(count)]);
      mkdirSync(source);
      for (const [name, text] of files) writeFileSync(join(source, name), text);
      const input = files.length > 1 ? source : join(source, files[0][0]);
      const usages = await repeat(runs, () => {
        rmSync(out, { recursive: true, force: true });
        return runCommand([...EDGE25, 'build', input, '--out', out]);
      });
      rmSync(source, { recursive: true });
      row[`${count.toLocaleString('en')} pages`] = medianOf(usages, 'seconds');
    }
    return row;
  });
  yield { title: 'Build by source format, seconds', rows };
};
