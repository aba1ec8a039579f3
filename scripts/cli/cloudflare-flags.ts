import type { Command } from 'commander';
import { DEFAULT_INDEX } from '../../src/format/keys.ts';
import { matching } from './flag-values.ts';

export const DEFAULT_WORKER = 'edge25';

export interface TargetFlags {
  worker: string;
  accountId?: string;
  namespaceId?: string;
}

export interface IndexFlags extends TargetFlags {
  name: string;
}

export interface PublishFlags extends IndexFlags {
  dryRun?: boolean;
  force?: boolean;
  repair?: boolean;
}

export const indexName = matching(
  /^\w[\w./@+-]{0,127}$/,
  'Use up to 128 letters, digits and _ . / @ + -, starting with a letter or digit.',
);
const workerName = matching(
  /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
  'Use up to 63 lower-case letters, digits and inner dashes.',
);
const id = matching(/^[\w-]+$/, 'Copy the id from the Cloudflare dashboard.');

/** The flags by which another command reaches the same index, each after a space. */
export function sameIndex({ name, worker, namespaceId, accountId }: IndexFlags): string {
  return [
    name !== DEFAULT_INDEX && ` --name ${name}`,
    worker !== DEFAULT_WORKER && ` --worker ${worker}`,
    namespaceId && ` --namespace-id ${namespaceId}`,
    accountId && ` --account-id ${accountId}`,
  ]
    .filter(Boolean)
    .join('');
}

export function withTargetFlags(command: Command): Command {
  return command
    .option('--worker <name>', "the Worker's name", workerName, DEFAULT_WORKER)
    .option('--account-id <id>', 'the Cloudflare account (default: CLOUDFLARE_ACCOUNT_ID, or your only one)', id)
    .option('--namespace-id <id>', "the KV namespace (default: the Worker's)", id);
}

export function withIndexFlags(command: Command): Command {
  return withTargetFlags(command.option('--name <name>', "the index's name", indexName, DEFAULT_INDEX));
}

export function withPublishFlags(command: Command): Command {
  return withIndexFlags(command)
    .option('--dry-run', 'show the writes, bytes and share of the free quota, and change nothing')
    .option('--force', 'go on though over half the pages are lost, or a private index becomes public')
    .option('--repair', 'read back the values that KV has, and replace any that are damaged');
}
