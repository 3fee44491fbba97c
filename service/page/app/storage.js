// A folder's files in IndexedDB, cut into blocks, so that a small change to a large file is a small write.
//
// Every write has a generation, which is higher than the one before. Each block names the generation that wrote it.

/** Four of SQLite's pages. It is part of the stored format. */
export const BLOCK_BYTES = 16_384;
/** The most that one transaction reads. No write can begin until it ends, and a tap may be waiting. */
const BATCH_BLOCKS = 128;
/** Room for a file to grow in memory without being copied. It costs nothing until it is used. */
const SPARE_BYTES = 4 * 2 ** 20;

/** @type {Listing} */
const EMPTY = { generation: 0, sizes: {} };

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} name */
async function connect(name) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("listing");
    opening.result.createObjectStore("blocks", { keyPath: ["path", "number"] }).createIndex("generation", "generation");
  };
  const db = await resultOf(opening);
  db.onversionchange = () => db.close();
  return db;
}

/** @param {string} name @returns {BlockStorage} */
export function openStorage(name) {
  /** @type {IDBDatabase | undefined} */
  let db;

  /** It resolves only once the transaction is on the disk.
   * @template T @param {IDBTransactionMode} mode
   * @param {(listing: Listing, blocks: IDBObjectStore, listings: IDBObjectStore) => Promise<T>} work */
  async function transact(mode, work) {
    try {
      db ??= await connect(name);
      const transaction = db.transaction(["listing", "blocks"], mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const listings = transaction.objectStore("listing");
      const worked = resultOf(listings.get(0)).then((now) =>
        work(now ?? EMPTY, transaction.objectStore("blocks"), listings),
      );
      worked.catch(() => transaction.error || transaction.abort());
      return (await Promise.all([worked, ended]))[0];
    } catch (error) {
      db?.close(); // The next try makes a new connection.
      db = undefined;
      throw error;
    }
  }

  /** A browser may have dropped the connection, as iOS does in the background. Only reading is safe to try again.
   * @template T @param {(listing: Listing, blocks: IDBObjectStore) => Promise<T>} work */
  const look = (work) => transact("readonly", work).catch(() => transact("readonly", work));

  /** Others may write meanwhile, so some of its blocks may be newer than the rest.
   * @param {string} path @param {number} size */
  async function copyOf(path, size) {
    const copy = new Uint8Array(size + (size > BLOCK_BYTES ? SPARE_BYTES : 0));
    const count = Math.ceil(size / BLOCK_BYTES);
    for (let first = 0; first < count; first += BATCH_BLOCKS) {
      const range = IDBKeyRange.bound([path, first], [path, Math.min(first + BATCH_BLOCKS, count) - 1]);
      for (const { number, bytes } of await look((_, blocks) => resultOf(blocks.getAll(range)))) {
        copy.set(bytes.subarray(0, size - number * BLOCK_BYTES), number * BLOCK_BYTES);
      }
    }
    return copy;
  }

  /** @type {BlockStorage["read"]} */
  async function read(since) {
    const [listing, newer] = await look(async (listing, blocks) => {
      const isBehind = since > 0 && since < listing.generation;
      const asked = isBehind && blocks.index("generation").getAll(IDBKeyRange.lowerBound(since, true), BATCH_BLOCKS);
      return /** @type {const} */ ([listing, asked && (await resultOf(asked))]);
    });
    if (listing.generation === since) return null;
    if (newer && newer.length < BATCH_BLOCKS) return { ...listing, blocks: newer };
    const copies = new Map();
    for (const [path, size] of Object.entries(listing.sizes)) copies.set(path, await copyOf(path, size));
    // What was written during the copying goes on top, which makes the whole of one generation.
    return { ...listing, copies, blocks: [], ...(await read(listing.generation)) };
  }

  return {
    read,

    write: (after, { sizes, blocks: changed }) =>
      transact("readwrite", async (listing, blocks, listings) => {
        if (listing.generation !== after) return null;
        // The clock keeps a generation from being used again after the browser's data has been cleared.
        const generation = Math.max(after + 1, Date.now());
        for (const [path, size] of Object.entries(listing.sizes)) {
          const left = sizes[path] ?? 0;
          if (left < size) blocks.delete(IDBKeyRange.bound([path, Math.ceil(left / BLOCK_BYTES)], [path, Infinity]));
        }
        for (const block of changed) blocks.put({ ...block, generation });
        listings.put({ generation, sizes }, 0);
        return generation;
      }),
  };
}
