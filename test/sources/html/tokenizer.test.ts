import fc from 'fast-check';
import { Tokenizer as PeerTokenizer } from 'htmlparser2';
import { expect, test } from 'vitest';
import { HtmlSource } from '../../../scripts/sources/html/html-source.ts';
import { Token, Tokenizer } from '../../../scripts/sources/html/tokenizer.ts';

/** Tags in brackets among the text, or nothing for a page that ends inside markup. */
function tokensOf(html) {
  const source = HtmlSource.of(html);
  const tokens = new Tokenizer(source);
  let read = '';
  for (let token = tokens.next(); token !== Token.end; token = tokens.next()) {
    if (token === Token.text) read += source.text(tokens.start, tokens.at);
    else if (token === Token.endTag) read += `[/${tokens.name}]`;
    else {
      read += `[${tokens.name}`;
      while (tokens.nextAttribute()) read += ` ${tokens.attribute}:${source.text(tokens.valueStart, tokens.valueEnd)}`;
      read += tokens.selfClosing ? '|]' : ']';
    }
  }
  return tokens.unclosed ? undefined : read;
}

function peerTokensOf(html) {
  let read = '';
  const add = (format) => (start, end) => {
    read += format(html.slice(start, end));
  };
  const callbacks = {
    ontext: add((text) => text),
    onopentagname: add((name) => `[${name.toLowerCase()}`),
    onattribname: add((name) => ` ${name.toLowerCase()}:`),
    onattribdata: add((value) => value),
    onopentagend: add(() => ']'),
    onselfclosingtag: add(() => '|]'),
    onclosetag: add((name) => `[/${name.toLowerCase()}]`),
  };
  for (const name of ['onattribend', 'oncdata', 'oncomment', 'ondeclaration', 'onend']) callbacks[name] = () => {};
  new PeerTokenizer({ decodeEntities: false, recognizeSelfClosing: true }, callbacks).write(html);
  return read;
}

test('cuts any soup of markup as htmlparser2 does', () => {
  const pieces = `<p|<A|<br/>|</p|</|<|>|>|>|/>|/b| |\n|=|"|'| id="a>b"| x=y| z|é中|<!--|-->|<!-->|<!doctype|<?|<![CDATA[|]]>|<script>|</script|<TITLE>|</title>`;
  const soup = fc.array(fc.constantFrom(...pieces.split('|')), { maxLength: 14 }).map((all) => `${all.join('')}>.`);
  fc.assert(
    fc.property(soup, (html) => {
      const read = tokensOf(html);
      // Unlike a browser, htmlparser2 lets white space follow the slash that closes a tag.
      fc.pre(read !== undefined && !/\/\s+>/.test(html));
      expect(read).toBe(peerTokensOf(html));
    }),
    { numRuns: 5000 },
  );
});
