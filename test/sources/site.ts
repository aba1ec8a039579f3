import { defaultConfig } from '../../scripts/config/config.ts';
import { indexSettings } from '../../scripts/config/index-settings.ts';
import { readSources } from '../../scripts/sources/read-sources.ts';
import { indexOf } from '../support/engine.ts';
import { tempFolder } from '../support/folders.ts';

export const html = (body, { title = '', head = '', lang = '' } = {}) =>
  `<!doctype html><html${lang && ` lang="${lang}"`}><head><title>${title}</title>${head}</head><body>${body}</body></html>`;

export const article = (title, text, options = {}) =>
  html(`<main><h1>${title}</h1><p>${text}</p></main>`, { title, ...options });

/** All of a document's headings and text, in order. */
export const textOf = ({ sections }) =>
  sections
    .flatMap(({ heading, text }) => [heading, text])
    .filter(Boolean)
    .join(' | ');

/** Reads a folder, or one made of these files. `leftOut` maps each path to its reason. */
export async function readSite(files, settings = {}) {
  const folder = typeof files === 'string' ? files : tempFolder(files);
  const config = { ...defaultConfig(), ...settings };
  const sources = readSources([folder], config);
  const documents = [];
  for await (const document of sources.documents) documents.push(document);
  const { leftOut, warnings } = sources.report;
  return {
    documents,
    byId: Object.fromEntries(documents.map((document) => [document.id, document])),
    leftOut: Object.fromEntries(leftOut.map(({ path, reason }) => [path.slice(folder.length + 1), reason])),
    warnings,
    index: () => indexOf(documents, indexSettings(config)),
  };
}

export const readPage = async (source, settings = {}) =>
  (await readSite({ 'page.html': source }, settings)).documents[0];
