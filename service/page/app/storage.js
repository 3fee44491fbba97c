// A folder's files in IndexedDB, cut into blocks, so that a small change to a large file is a small write.
//
// Every write has a generation, which is higher than the one before. Each block names the generation that wrote it.

/** Four of SQLite's pages. It is part of the stored format. */
export const BLOCK_BYTES = 16_384;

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
      await ended;
      return await worked;
    } catch (error) {
      db?.close(); // A browser may drop the connection, as iOS does in the background, so the next try makes a new one.
      db = undefined;
      throw error;
    }
  }

  return {
    read: (since) =>
      transact("readonly", async (listing, blocks) => {
        if (listing.generation === since) return null;
        const isBehind = since > 0 && since < listing.generation;
        const newer = isBehind
          ? blocks.index("generation").getAll(IDBKeyRange.lowerBound(since, true))
          : blocks.getAll();
        return { ...listing, blocks: await resultOf(newer) };
      }),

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
