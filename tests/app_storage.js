// Stands in for the app's storage.js under `pytest --app`. The user's files are then the test's own, over loopback.

import { BLOCK_BYTES, openStorage as openInBrowser } from "./browser-storage.js";

export { BLOCK_BYTES };

async function ask(action, fields) {
  const request = { method: "POST", body: JSON.stringify(fields) };
  return (await fetch(new URL(`/storage/${action}`, import.meta.url), request)).json();
}

function blocksOf([path, text]) {
  const bytes = Uint8Array.fromBase64(text);
  return Array.from({ length: Math.ceil(bytes.length / BLOCK_BYTES) }, (_, number) => {
    return { path, number, bytes: bytes.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES) };
  });
}

const testFiles = {
  async read(since) {
    const stored = await ask("read", { since });
    return stored && { ...stored, blocks: Object.entries(stored.files).flatMap(blocksOf) };
  },
  write(after, { sizes, blocks }) {
    const writes = blocks.map(({ path, number, bytes }) => [path, number * BLOCK_BYTES, bytes.toBase64()]);
    return ask("write", { after, sizes, writes });
  },
};

export const openStorage = (name) => (name === "tablelog" ? testFiles : openInBrowser(name));
