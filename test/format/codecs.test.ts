import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteReader, ByteWriter, viewOf } from '../../src/format/bytes.ts';
import { ColumnChunk, encodeChunk } from '../../src/format/column.ts';
import { Shard, ShardWriter } from '../../src/format/dictionary.ts';
import { readFamily, writeFamily } from '../../src/format/family.ts';
import { encodeBucket, Lexicon } from '../../src/format/lexicon.ts';
import { isWide, narrowed, widened } from '../../src/format/narrow-text.ts';
import { encodePageSummary, encodeSectionHead, PassageValue } from '../../src/format/passages.ts';
import { NO_ZONE, PositionsReader, writeZone } from '../../src/format/positions.ts';
import { END, PostingCursor, Rows } from '../../src/format/postings/cursor.ts';
import { PostingList } from '../../src/format/postings/list.ts';
import { ListWriter } from '../../src/format/postings/list-writer.ts';
import { encodeTraits, originalOf, priorOf } from '../../src/format/traits.ts';

const text = fc.string({ unit: 'grapheme', maxLength: 8 });
const binary = (bytes) => ({ bytes, view: viewOf(bytes) });
const upTo = (max, min = 0) => fc.integer({ min, max });

test('varints, text and blobs', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), text, fc.uint8Array({ maxLength: 200, size: 'max' }))), (items) => {
      const writer = new ByteWriter();
      for (const [number, word, bytes] of items) {
        writer.varint(number);
        writer.units(word);
        writer.blob(bytes);
      }
      const reader = new ByteReader(writer.take());
      expect(items.map(() => [reader.varint(), reader.units(), reader.blob()])).toEqual(items);
    }),
  );
});

test('a shard finds its keys, and the first key from any other', () => {
  const keys = fc.uniqueArray(fc.string({ unit: fc.constantFrom('a', 'b', 'я', '字', '😀') }), { size: 'medium' });
  fc.assert(
    fc.property(keys, keys, (stored, asked) => {
      const writer = new ShardWriter();
      for (const [i, key] of stored.sort().entries()) writer.add(key, Uint8Array.of(i, 7));
      const shard = new Shard(writer.take());
      for (const [i, key] of stored.entries()) expect(shard.find(key) && shard.bytes[shard.payloadAt]).toBe(i);
      for (const key of asked) expect(shard.seek(key) ? shard.key() : undefined).toBe(stored.find((k) => k >= key));
    }),
  );
});

const posting = fc.record({
  gap: fc.oneof(upTo(3, 1), upTo(9000, 1)),
  rows: fc.uniqueArray(fc.tuple(upTo(29), upTo(2 ** 25, 1), upTo(2 ** 25 - 1, 1)), {
    selector: ([field]) => field,
    minLength: 1,
    maxLength: 3,
  }),
  positions: fc.uint8Array({ maxLength: 5 }),
});

test('postings, within a shard and in parts, by walking and by seeking', () => {
  const scratch = new Rows(1200);
  const lists = fc.array(posting, { minLength: 1, maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(lists, fc.constantFrom(300, 1e6), upTo(200, 1), (postings, partBytes, step) => {
      const writer = new ListWriter();
      const out = new ByteWriter();
      const parts = [];
      let last = -1;
      const documents = postings.map(({ gap, rows, positions }) => {
        last += gap;
        writer.addDocument(last, positions, 0, positions.length);
        for (const row of rows) writer.addField(...row);
        return last;
      });
      writer.finish(out, { partBytes, storePart: (bytes) => parts.push(binary(bytes)) - 1 });
      out.uint(0, 4);
      const list = new PostingList(binary(out.take()), 0);
      for (const stream of [list.blocks, list.positions]) {
        stream.values.push(...parts.slice(stream.firstPart, stream.firstPart + stream.partCount));
      }
      expect(list.documents).toBe(postings.length);

      const { slots, fields, tfs, lengths } = scratch;
      const read = (wanted) =>
        Array.from({ length: new PostingCursor(list).readRows(0, END, wanted, 1, scratch, 0) }, (_, row) =>
          [slots, fields, tfs, lengths].map((column) => column[row]),
        );
      const written = postings.flatMap(({ rows }, i) => rows.map((row) => [documents[i], ...row]));
      expect(read()).toEqual(written);
      const some = documents.flatMap((document, i) => (i % step === 0 ? [document, document + 1] : []));
      const wanted = { next: (from) => some.find((document) => document >= from) ?? END };
      expect(read(wanted)).toEqual(written.filter(([document]) => some.includes(document)));

      const cursor = new PostingCursor(list);
      for (let i = 0; i < postings.length; i += step) {
        cursor.seek(i === 0 ? 0 : documents[i - 1] + 1);
        const { data, at, end } = cursor.positions();
        expect([cursor.document, data.slice(at, end)]).toEqual([documents[i], postings[i].positions]);
      }
      cursor.seek(last + 1);
      expect(cursor.document).toBe(END);
    }),
    { numRuns: 40 },
  );
});

test('positions', () => {
  const placesIn = (zoneLength) =>
    fc.array(fc.tuple(upTo(zoneLength), fc.constantFrom(1, 1, 1, 0, 5)), { minLength: 1 });
  const zone = fc
    .constantFrom(9, 255, 256, 900, 65535, 65536, 2e7)
    .chain((zoneLength) => fc.tuple(upTo(5000, 1), fc.constant(zoneLength), placesIn(zoneLength)));
  const zones = fc.array(zone);
  fc.assert(
    fc.property(zones, (gaps) => {
      const writer = new ByteWriter();
      let previous = 0;
      const written = gaps.map(([gap, zoneLength, places]) => {
        const [offsets, spans] = [0, 1].map((i) => places.sort((a, b) => a[0] - b[0]).map((pair) => pair[i]));
        writeZone(writer, previous, { zone: previous + gap, zoneLength, count: places.length, offsets, spans });
        previous += gap;
        return [previous, zoneLength, places];
      });
      const end = writer.length;
      writer.uint(0, 4);
      const reader = new PositionsReader(binary(writer.take()), 0, end);
      const read = [];
      for (reader.rewind(); reader.zone !== NO_ZONE; reader.nextZone()) {
        const places = [];
        for (let i = 0; i < reader.count; i++) places.push([(places[i - 1]?.[0] ?? 0) + reader.gap(i), reader.span(i)]);
        read.push([reader.zone, reader.zoneLength, places]);
      }
      expect(read).toEqual(written);
    }),
  );
});

test('families', () => {
  fc.assert(
    fc.property(text, fc.array(text), upTo(1e7, 2), (stem, endings, documents) => {
      const words = endings.map((ending, i) => stem.slice(0, i) + ending);
      const writer = new ByteWriter();
      writeFamily(writer, stem, { words, frequencies: { documents, fields: 0b101, byField: [1, 0, documents] } });
      const { frequencies, words: read } = readFamily(writer.take(), 0, stem);
      expect([read, frequencies.byField[0], frequencies.byField[2]]).toEqual([words, 1, documents]);
    }),
  );
});

test('the lexicon', () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(...'abñя'), minLength: 5, maxLength: 5 }), { minLength: 1 });
  fc.assert(
    fc.property(words, upTo(20), (texts, power) => {
      const lexicon = new Lexicon(encodeBucket(texts.map((word) => ({ text: word, documents: 2 ** power }))));
      expect([lexicon.bucket(5).text, lexicon.bucket(5).logDocuments(0)]).toEqual([texts.join(''), power]);
      expect(lexicon.bucket(4)).toBeUndefined();
    }),
  );
});

test('column chunks, wherever their bytes lie', () => {
  const numbers = fc.constantFrom(255, 65535, 2 ** 30).chain((max) => fc.array(upTo(max), { minLength: 1 }));
  const chunks = fc.record({
    firstDocument: fc.nat(),
    documentCount: fc.nat(),
    values: fc.array(text),
    ranks: numbers,
    ends: numbers,
    codes: numbers,
  });
  fc.assert(
    fc.property(chunks, upTo(3), (chunk, shift) => {
      const read = new ColumnChunk(Uint8Array.of(...new Array(shift), ...encodeChunk(chunk)).subarray(shift));
      expect({ ...read, ranks: [...read.ranks], ends: [...read.ends], codes: [...read.codes] }).toEqual(chunk);
    }),
  );
});

test('passages', () => {
  const section = fc.tuple(fc.record({ anchor: text, trail: fc.array(text), heading: text }), text);
  const anyText = fc.string({ unit: 'binary' });
  const summary = fc.record({
    id: anyText,
    url: text,
    title: anyText,
    category: text,
    meta: fc.dictionary(text, anyText),
  });
  const padding = fc.constantFrom('', 'x'.repeat(9000));
  fc.assert(
    fc.property(fc.array(fc.tuple(summary, fc.array(section, { minLength: 1 }))), padding, (pages, plain) => {
      for (const [, sections] of pages) sections[0][1] += plain;
      const encode = ([about, sections]) =>
        encodePageSummary(about) + sections.map(([head, body]) => encodeSectionHead(head) + body).join('');
      const value = new PassageValue(narrowed(pages.map(encode).join('')));
      const decode = (page) => [
        page.summary,
        Array.from({ length: page.sectionCount }, (_, i) => [page.head(i), widened(page.sectionText(i))]),
      ];
      expect(Array.from({ length: value.pageCount }, (_, i) => decode(value.page(i)))).toEqual(pages);
    }),
  );
});

test('rare wide characters are escaped, and common ones are not', () => {
  const english = `“Quoted” 🙂 ${'and plain '.repeat(9)}`;
  expect([isWide(narrowed(english)), widened(narrowed(english))]).toEqual([false, english]);
  expect(widened(narrowed(english).slice(0, 12))).toBe('“Quoted');
  expect(narrowed('Новые книги')).toBe('Новые книги');
});

test('traits', () => {
  const traits = Uint8Array.of(encodeTraits(1, false), encodeTraits(0.5, true), encodeTraits(0.0001, true));
  expect([0, 1, 2, 3].map((document) => originalOf(traits, document))).toEqual([0, 0, 0, 3]);
  expect([0, 1, 2, 3].map((document) => priorOf(traits, document))).toEqual([1, 0.5, 1 / 128, 1]);
});
