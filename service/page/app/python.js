// The page's hold on one worker that runs Python.

const NOT_FETCHED = "This needs a part of tablelog that has not been downloaded yet. Go online, and try again.";

/** @param {string} name */
export const extraUrl = (name) => `python/${name}.zip`;

export class Python {
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** What the present call is doing. @type {Job | undefined} */
  progress;
  isEnded = false;
  /** @type {{ resolve: (reply: Reply) => void, reject: (error: Error) => void } | undefined} */
  waiting;

  /** @param {"log" | "jobs"} name */
  constructor(name) {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    this.ready = this.nextReply();
    this.ready.catch(() => {});
    this.worker.onerror = ({ message }) => this.end(message ?? "A part of it could not be loaded.");
    this.worker.onmessage = ({ data }) => {
      if (data.progress) this.progress = data.progress;
      else if (data.broken) this.end(data.broken);
      else this.waiting?.resolve(data.reply);
    };
  }

  /** @returns {Promise<Reply>} */
  nextReply() {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      if (this.isEnded) reject(new Error("It was stopped."));
    });
  }

  /** Whatever it had not stored is dropped whole. @param {string} why */
  end(why = "It was stopped.") {
    this.isEnded = true;
    this.worker.terminate();
    this.waiting?.reject(new Error(why));
  }

  /** @param {Call} call @returns {Promise<Reply>} */
  async run(call) {
    await this.ready;
    this.progress = undefined;
    this.worker.postMessage(call);
    const reply = await this.nextReply();
    if (!reply.missing) return reply;
    const fetched = fetch(extraUrl(reply.missing)).then((response) => (response.ok ? response.arrayBuffer() : null));
    const data = await fetched.catch(() => null);
    if (!data) return { failure: { code: "not-downloaded", message: NOT_FETCHED } };
    await this.run({ name: "add_extra", fields: { name: reply.missing }, data });
    return this.run(call);
  }

  /** Calls are made in order. One that is aborted before its turn is never made.
   * @param {Call} call @param {AbortSignal} [signal] */
  call(call, signal) {
    const reply = this.queue.then(async () => {
      await this.ready;
      signal?.throwIfAborted();
      return this.run(call);
    });
    this.queue = reply.catch(() => {});
    return reply;
  }
}
