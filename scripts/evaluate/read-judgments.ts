import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../user-error.ts';
import type { Judgment } from './judgment.ts';
import { readPageList } from './read-page-list.ts';
import { readQrels } from './read-qrels.ts';

const QRELS = /qrel/i;
const QUERIES = /queries|topics/i;
const PAGE_LIST = /^(?!readme|licen[cs]e|notice).*\.(tsv|csv|txt)$/i;

const filesIn = (folder: string, name: RegExp): string[] =>
  readdirSync(folder)
    .filter((file) => !/^[.~]/.test(file) && name.test(file))
    .sort()
    .map((file) => join(folder, file));

function only(files: string[], folder: string, what: string, remedy: string): string {
  if (files.length === 1) return files[0];
  const found = files.map((file) => basename(file)).join(', ') || 'none';
  throw new UserError(`Expected one file of ${what} in ${folder}, and found ${found}. ${remedy}`);
}

/** BEIR keeps its splits in a `qrels` folder, and reports on `test`. */
function qrelsIn(folder: string): string {
  const test = join(folder, 'qrels', 'test.tsv');
  if (existsSync(test)) return test;
  const files = filesIn(folder, QRELS).flatMap((path) => (statSync(path).isDirectory() ? filesIn(path, /./) : [path]));
  return only(files, folder, 'judgments', 'Name the file in place of its folder.');
}

const isSplit = (file: string): boolean => basename(dirname(resolve(file))) === 'qrels';

function readCollection(qrels: string, queries?: string): Judgment[] {
  const folder = join(dirname(qrels), isSplit(qrels) ? '..' : '.');
  const others = (): string[] => filesIn(folder, QUERIES).filter((file) => !QRELS.test(basename(file)));
  return readQrels({
    name: basename(resolve(folder)),
    qrels,
    queries: queries ?? only(others(), folder, 'queries or topics', 'Name it with --queries.'),
  });
}

function readFolder(folder: string, queries?: string): Judgment[] {
  if (filesIn(folder, QRELS).length) return readCollection(qrelsIn(folder), queries);
  return filesIn(folder, PAGE_LIST).flatMap(readPageList);
}

function readFile(file: string, queries?: string): Judgment[] {
  return queries || isSplit(file) || QRELS.test(basename(file)) ? readCollection(file, queries) : readPageList(file);
}

/** Reads a BEIR or TREC collection, a list of queries and URLs, or a folder of such lists. */
export function readJudgments(path: string, queries?: string): Judgment[] {
  for (const named of [path, queries]) {
    if (named && !existsSync(named)) throw new UserError(`${named} does not exist.`);
  }
  const judgments = (statSync(path).isDirectory() ? readFolder : readFile)(path, queries);
  if (!judgments.length) {
    throw new UserError(
      `${path} holds no query with a right answer. Expected BEIR or TREC judgments, or .tsv or .csv rows of a query and its URLs.`,
    );
  }
  return judgments;
}
