import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineAt, readText } from '../sources/text-file.ts';
import { UserError } from '../user-error.ts';
import type { Config } from './config.ts';
import { parseConfig } from './parse-config.ts';

const MAX_NESTING = 16;

export function readConfigFile(file: string): Config {
  const text = readText(file);
  const refuse = (offset: number, cause: string): never => {
    throw new UserError(`${file}, line ${lineAt(text, offset)}: ${cause}.`);
  };
  const check = (node: Node, depth: number): void => {
    if (depth > MAX_NESTING) refuse(node.offset, 'values are nested too deeply');
    const keys = new Set<unknown>();
    for (const child of node.children ?? []) {
      const key = child.type === 'property' ? child.children?.[0].value : child;
      if (keys.has(key)) refuse(child.offset, `"${key}" is given twice`);
      keys.add(key);
      check(child, depth + 1);
    }
  };
  // A file that was cut to nothing must not quietly make a private index public.
  if (text.trim() === '') refuse(0, 'the file is empty. Write {} for the defaults');
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    refuse(0, 'values are nested too deeply');
  }
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    refuse(errors[0].offset, `this is not valid JSON (${cause.toLowerCase()})`);
  }
  if (tree) check(tree, 0);
  return parseConfig(tree && getNodeValue(tree), file);
}
