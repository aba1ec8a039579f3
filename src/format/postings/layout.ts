/*
 * A posting list has a row for each field of each document that holds the term, in blocks of whole documents.
 *
 *   list:   frequencies | varint block count × 2 + 1 if in parts | skip table, if more than one block | body
 *   skip:   u32 last document | u32 block offset | u32 positions offset
 *           | for each field of the list: u16 greatest tf, u16 least length ÷ tf in 16ths
 *   body:   varint length of the blocks | blocks | positions
 *     or    varint first part | varint blocks in a part of blocks | varint blocks in a part of positions
 *   block:  u8 row count | u32 five widths of 5 bits | rows, bit-packed
 *   row:    document gap | field | tf − 1 | the field's length | bytes of positions, on a document's first row
 *
 * Lengths lie in the rows, so ranking needs no table of documents. The bounds hold for any k1 and b.
 */
export const BLOCK_ROWS = 128;
export const BLOCK_HEADER_BYTES = 5;
export const COLUMNS = 5;
export const WIDTH_BITS = 5;
/** Any number in a row must fit a 32-bit read that starts at any bit of a byte. */
export const MAX_ROW_NUMBER = 2 ** 25 - 1;

export const SKIP_BLOCK_AT = 4;
export const SKIP_POSITIONS_AT = 8;
export const SKIP_BOUNDS_AT = 12;
export const BOUND_BYTES = 4;
export const RATIO_STEPS = 16;
/** As a greatest tf, this stands for any. */
export const SATURATED = 0xffff;
