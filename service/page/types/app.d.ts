// The app's own types: its storage, the calls to its workers, and the parts of other programs that it uses.

type Listing = { generation: number; sizes: Record<string, number> };
type Block = { path: string; number: number; bytes: Uint8Array };

interface BlockStorage {
  /** The listing, and what brings the generation `since` up to it: perhaps copies of whole files, which may end in
   * spare room, and then blocks. Null if that generation is current. */
  read(since: number): Promise<(Listing & { copies?: Map<string, Uint8Array>; blocks: Block[] }) | null>;
  /** The new generation, or null if the stored one is no longer `after`. */
  write(after: number, change: { sizes: Listing["sizes"]; blocks: Block[] }): Promise<number | null>;
}

/** A method of Python's `Worker`, with its arguments. */
type Call = { name: string; fields: Record<string, unknown>; data?: ArrayBuffer };

type Reply = {
  status?: number;
  headers?: Record<string, string>;
  body?: Uint8Array<ArrayBuffer>;
  is_job?: boolean;
  missing?: string;
  finished?: object;
  problem?: string;
  failure?: { code: string; message: string };
};

type OpenFile = { node: object; position: number };

/** Emscripten's file system. */
interface FileSystemOfPython {
  open(path: string, mode: string): OpenFile;
  close(file: OpenFile): void;
  read(file: OpenFile, into: Uint8Array, offset: number, length: number, position: number): number;
  write(
    file: OpenFile,
    from: Uint8Array,
    offset: number,
    length: number,
    position?: number,
    ...more: unknown[]
  ): number;
  truncate(path: string, size: number): void;
  unlink(path: string): void;
  symlink(target: string, path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  lookupPath(path: string, options: object): { node: object };
  stat(path: string): { size: number };
  lstat(path: string): { mode: number };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
}

/** Each file of the app, with its hash, and those that the first visit does without. */
declare const FILES: Record<string, string>;
declare const EXTRAS: string[];

type ServiceWorkerEvent = {
  waitUntil(work: Promise<unknown> | undefined): void;
  respondWith(response: Promise<Response>): void;
  request: Request;
  data: string;
  ports: MessagePort[];
};

type Tab = { url: string; postMessage(message: string): void };

/** TypeScript's own declarations for a service worker clash with those for a page. */
interface ServiceWorkerScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(filter: object): Promise<Tab[]> };
  addEventListener(type: string, listener: (event: ServiceWorkerEvent) => void): void;
}

type Dialog = ReturnType<typeof import("../base/dialog.js").openDialog>;

/** The places where the app adds to the page. */
interface AppParts {
  /** The view for this place, if it is one that only the app has. */
  view(place: Place, signal: AbortSignal): View | undefined;
  aboveGames(signal: AbortSignal): Child;
  aboveGame(place: Place, signal: AbortSignal): Child;
  shareKey(game: string): Child;
  inImport(): Child;
  /** Whether the app has taken over the Import dialog, for the file that was chosen. */
  takeFile(file: File, dialog: Dialog): Promise<boolean>;
}
