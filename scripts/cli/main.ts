#!/usr/bin/env node
import { Command } from 'commander';

const program = new Command('edge25').description('Search for static sites, served from Cloudflare Workers and KV');

await program.parseAsync();
