// What answers the page's requests: a server, or in the app a worker in this browser. The app changes this as it starts.

/** `parts` are what only the app shows.
 * @type {{ isApp: boolean, parts?: AppParts, send: (path: string, request: RequestInit) => Promise<Response> }} */
export const host = { isApp: false, send: (path, request) => fetch(`api/${path}`, request) };

/** What the page says while an answer is late. */
export const slowText = () => (host.isApp ? "tablelog is busy for a moment." : "The server is slow to answer.");

/** What the page says when no answer came. */
export const silentText = () => (host.isApp ? slowText() : "The server cannot be reached.");

let viewsWithJobs = 0;

/** For a view whose every move is a job. Until it ends, the app keeps a worker for jobs, however long a move takes.
 * @param {AbortSignal} signal */
export function keepJobsReady(signal) {
  viewsWithJobs++;
  signal.addEventListener("abort", () => viewsWithJobs--);
}

export const areJobsExpected = () => viewsWithJobs > 0;
