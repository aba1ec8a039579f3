import { parseRequest } from '../../src/search/parameters.ts';
import { search } from '../../src/search/search.ts';
import { openIndexFolder } from '../build/index-folder.ts';
import { formatResponse } from './format-response.ts';

/** The output of `edge25 query`. */
export async function queryFolder(folder: string, parameters: [string, string][], json: boolean): Promise<string> {
  const request = parseRequest(parameters);
  const { response } = await search(await openIndexFolder(folder), request);
  return json ? JSON.stringify(response) : formatResponse(response, request.offset);
}
