#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { addBuildCommand } from './build.ts';
import { addCheckCommand } from './check.ts';
import { addDeployCommand } from './deploy.ts';
import { addDevCommand } from './dev.ts';
import { addEvalCommand } from './eval.ts';
import { describeFailure } from './failure.ts';
import { addManageCommands } from './manage.ts';
import { addPublishCommand } from './publish.ts';
import { addQueryCommand } from './query.ts';
import { addTuneCommand } from './tune.ts';

const program = new Command('edge25')
  .description('Search for static sites, served from Cloudflare Workers and KV')
  .version(version)
  .showHelpAfterError('Add --help for usage.');

// Each command's file exports a function that adds it here, and its action imports the heavy code.
addDevCommand(program);
addBuildCommand(program);
addQueryCommand(program);
addDeployCommand(program);
addEvalCommand(program);
addTuneCommand(program);
addPublishCommand(program);
addCheckCommand(program);
addManageCommands(program);

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  console.error(describeFailure(error));
  process.exitCode = 1;
}
