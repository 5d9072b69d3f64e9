// Fits a record into one request, by gzipping it where it would not fit as it is.

import { link } from "../lib/link.js";

export const MOST_RECORD_BYTES = 16 << 20;

// Base64 and JSON's escapes make it longer.
/** @param {Blob} blob */
const fits = (blob) => blob.size < link.limits.line_bytes / 2;

/** @type {(blob: Blob) => Promise<{base64: string}>} */
export async function packedFile(blob) {
  const isGzip = new Uint8Array(await blob.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const stream =
    fits(blob) || isGzip ? blob.stream() : blob.stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @type {(text: string) => Promise<{text: string} | {base64: string}>} */
export async function packedText(text) {
  const blob = new Blob([text]);
  return fits(blob) ? { text } : packedFile(blob);
}
