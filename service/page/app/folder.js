// A folder of Python's, which is in memory, kept equal to its copy in the browser's storage.
//
// Every worker of every tab has such a folder. Each catches up before it works, and its changes are stored only if
// nobody else has stored any meanwhile. So no worker needs a lock, which a frozen tab would never give back.

import { BLOCK_BYTES } from "./storage.js";

/** Stands for the generation of a folder that differs from every stored one, and so must be read again whole. */
const SPOILED = -1;

/** The blocks that have been written to, by the file's node. @type {WeakMap<object, Set<number>>} */
const written = new WeakMap();

/** Note every write that Python makes from now on. @param {FileSystemOfPython} FS */
export function watchWrites(FS) {
  const { write } = FS;
  FS.write = (stream, buffer, offset, length, position, ...more) => {
    const count = write(stream, buffer, offset, length, position, ...more);
    const start = position ?? stream.position - count;
    const numbers = written.get(stream.node) ?? new Set();
    for (let number = Math.floor(start / BLOCK_BYTES); number * BLOCK_BYTES < start + count; number++)
      numbers.add(number);
    written.set(stream.node, numbers);
    return count;
  };
}

export class Folder {
  /** The generation that is in memory. 0 is none. */
  generation = 0;
  /** @type {Record<string, number>} */
  sizes = {};
  /** Each stored file's node. Another node at its path is another file. @type {Map<string, object>} */
  nodes = new Map();

  /** @param {FileSystemOfPython} FS @param {string} root @param {BlockStorage} storage */
  constructor(FS, root, storage) {
    this.FS = FS;
    this.root = root;
    this.storage = storage;
    FS.mkdirTree(root);
  }

  /** The files, by their paths from the root. Links are left out. @returns {string[]} */
  paths(folder = "") {
    const names = this.FS.readdir(this.root + folder).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => {
      const { mode } = this.FS.lstat(`${this.root}${folder}/${name}`);
      if (this.FS.isDir(mode)) return this.paths(`${folder}/${name}`);
      return this.FS.isFile(mode) ? [`${folder}/${name}`] : [];
    });
  }

  /** @param {string} path */
  nodeOf(path) {
    return this.FS.lookupPath(this.root + path, {}).node;
  }

  /** Take what is in memory as equal to what is stored. @param {number} generation @param {Listing["sizes"]} sizes */
  settle(generation, sizes) {
    this.generation = generation;
    this.sizes = sizes;
    this.nodes = new Map(Object.keys(sizes).map((path) => [path, this.nodeOf(path)]));
    for (const node of this.nodes.values()) written.delete(node);
  }

  /** Bring in what has been stored since. It returns whether there was anything. */
  async catchUp() {
    return this.take(await this.storage.read(this.generation));
  }

  /** @param {Awaited<ReturnType<BlockStorage["read"]>>} stored */
  take(stored) {
    const { FS, root } = this;
    if (!stored) return false;
    for (const path of this.paths()) if (!(path in stored.sizes)) FS.unlink(root + path);
    for (const [path, size] of Object.entries(stored.sizes)) {
      FS.mkdirTree(root + path.slice(0, path.lastIndexOf("/")));
      FS.close(FS.open(root + path, "a"));
      const [stream, contents] = [FS.open(root + path, "r+"), stored.copies?.get(path)];
      // The file takes the copy as its own memory, spare room and all, so that a large log is not held twice.
      if (contents) Object.assign(stream.node, { contents, usedBytes: Math.min(size, contents.length) });
      for (const { number, bytes } of stored.blocks.filter((block) => block.path === path)) {
        FS.write(stream, bytes, 0, Math.min(bytes.length, size - number * BLOCK_BYTES), number * BLOCK_BYTES);
      }
      FS.close(stream);
      FS.truncate(root + path, size);
    }
    this.settle(stored.generation, stored.sizes);
    return true;
  }

  /** @param {string} path @param {number} size @returns {Block[]} */
  changedBlocks(path, size) {
    const [node, count] = [this.nodeOf(path), Math.ceil(size / BLOCK_BYTES)];
    const numbers = node === this.nodes.get(path) ? (written.get(node) ?? []) : Array(count).keys();
    const stream = this.FS.open(this.root + path, "r");
    const blocks = [...numbers]
      .filter((number) => number < count)
      .map((number) => ({ path, number, bytes: new Uint8Array(Math.min(BLOCK_BYTES, size - number * BLOCK_BYTES)) }));
    for (const { number, bytes } of blocks) this.FS.read(stream, bytes, 0, bytes.length, number * BLOCK_BYTES);
    this.FS.close(stream);
    return blocks;
  }

  /** What is not stored yet, if anything. */
  changes() {
    const sizes = Object.fromEntries(this.paths().map((path) => [path, this.FS.stat(this.root + path).size]));
    const blocks = Object.entries(sizes).flatMap(([path, size]) => this.changedBlocks(path, size));
    const isSameSize = (/** @type {string} */ path) => sizes[path] === this.sizes[path];
    return !blocks.length && Object.keys({ ...sizes, ...this.sizes }).every(isSameSize) ? null : { sizes, blocks };
  }

  /** Store all that has changed, or none of it. It returns false if another worker stored something first, and throws
   * if the browser will not store it. In both cases the next `catchUp` puts the folder back as it is stored. */
  async save() {
    const [changes, after] = [this.changes(), this.generation];
    if (!changes) return true;
    this.generation = SPOILED;
    const generation = await this.storage.write(after, changes);
    if (generation) this.settle(generation, changes.sizes);
    return Boolean(generation);
  }

  /** Have the next `catchUp` undo every change that is not stored. */
  discard() {
    if (this.changes()) this.generation = SPOILED;
  }
}
