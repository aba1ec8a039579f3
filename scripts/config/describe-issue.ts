import type { BaseIssue } from 'valibot';
import { configSchema } from './schema.ts';
import { suggest } from './suggest.ts';

/** The parts of a valibot schema that lead to the schemas inside it. */
interface SchemaNode {
  type: string;
  entries?: Record<string, SchemaNode>;
  wrapped?: SchemaNode;
  item?: SchemaNode;
  value?: SchemaNode;
  options?: readonly unknown[];
}

type Path = (string | number)[];

function keysAt(schema: SchemaNode | undefined, path: Path): string[] {
  if (!schema) return [];
  if (schema.wrapped) return keysAt(schema.wrapped, path);
  if (schema.options) return schema.options.flatMap((option) => keysAt(option as SchemaNode, path));
  if (path.length === 0) return Object.keys(schema.entries ?? {});
  return keysAt(schema.item ?? schema.value ?? schema.entries?.[path[0]], path.slice(1));
}

const spell = (path: Path): string =>
  path.map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth > 0 ? `.${key}` : key)).join('');

const KINDS = new Map([
  ['string', 'a string'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['array', 'a list'],
  ['record', 'an object'],
  ['strict_object', 'an object'],
]);

const BOUNDS: Record<string, string> = { '<=': 'at most', '>=': 'at least', '>': 'above' };

/** Sentences that say what is wrong with one setting. */
export function describeIssue(issue: BaseIssue<unknown>, above: Path = []): string[] {
  const path = [...above, ...(issue.path ?? []).map((step) => step.key as string | number)];
  const setting = path.length > 0 ? `"${spell(path)}"` : 'The configuration';
  // A union's branch that got as far as the value's insides is the one that the user meant.
  const inner = issue.issues?.filter((branch) => branch.path || branch.kind === 'validation') ?? [];
  if (inner.length > 0 && !(Array.isArray(issue.input) && inner[0].kind === 'validation')) {
    return inner.flatMap((branch) => describeIssue(branch, path));
  }
  if (inner.length > 0) return describeIssue(inner[0], path);

  if (issue.expected === 'never') {
    // The validator takes a list for an object with the keys 0, 1 and so on.
    if (Array.isArray(issue.path?.at(-1)?.input))
      return [`"${spell(path.slice(0, -1))}" must be an object, not a list.`];
    const key = String(path.at(-1));
    const known = [...new Set(keysAt(configSchema, path.slice(0, -1)))].filter((choice) => choice !== '$schema');
    const home = keysAt(configSchema, []).find((top) => keysAt(configSchema, [top]).includes(key));
    const advice = home && path.length === 1 ? `Did you mean "${home}.${key}"?` : suggest(key, known);
    return [`${setting} is not a setting. ${advice}`];
  }
  if (issue.received === 'undefined') return [`${setting} is missing.`];
  if (issue.message.startsWith('must')) return [`${setting} ${issue.message}.`];
  if (issue.type === 'picklist' || issue.type === 'variant') {
    const choices = [...String(issue.expected).matchAll(/"(.*?)"/g)].map(([, choice]) => choice);
    return [`${setting} cannot be ${issue.received}. ${suggest(String(issue.input), choices)}`];
  }
  const expected = KINDS.get(issue.type) ?? issue.expected?.replace(/^[<>]=?/, (sign) => `${BOUNDS[sign]} `);
  return [`${setting} must be ${expected}, not ${issue.received}.`];
}
