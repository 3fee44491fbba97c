// Answering the page's requests with no server.

import { preparing, runJob } from "./jobs.js";
import { followLab } from "./playtests.js";
import { Python } from "./python.js";

const STOPPED = "tablelog had to stop what it was doing. All that was saved is safe.";
const NEVER = new AbortController().signal;

let log = new Python("log");
let pending = 0;

export const started = log.ready;

/** Whether a request to the log is under way. */
export const isWorking = () => pending > 0;

/** @param {Call} call @param {AbortSignal} signal */
function callLog(call, signal) {
  if (log.isEnded) log = new Python("log");
  pending++;
  return log.call(call, signal).finally(() => pending--);
}

/** @param {number} status @param {string} code @param {string} message */
const refusal = (status, code, message) => Response.json({ code, message, remedy: null, ruling: null }, { status });

/** @param {string} url @param {RequestInit} request @param {AbortSignal} signal */
async function answer(url, { method = "GET", body }, signal) {
  const path = url.split("?")[0];
  if (path === "session") return Response.json({ may_record: true });
  if (path === "preparation") return Response.json({ jobs: preparing() });

  const data = method === "POST" ? await new Response(body).arrayBuffer() : undefined;
  /** @param {boolean} takes_jobs */
  const call = (takes_jobs) => ({ name: "request", fields: { method, url, takes_jobs }, data });
  let reply;
  try {
    reply = await callLog(call(false), signal);
  } catch {
    return refusal(503, "busy", STOPPED);
  }
  // A job that broke its worker would break the next one too, so its refusal is one that is not tried again.
  if (reply.is_job) reply = await runJob(call(true), signal).catch(() => null);
  if (!reply) return refusal(422, "limit", `${STOPPED} The device may be short of memory.`);
  if (reply.failure)
    return refusal(reply.failure.code === "storage" ? 503 : 422, reply.failure.code, reply.failure.message);

  const response = new Response(reply.body, { status: reply.status, headers: reply.headers });
  if (response.ok && (path === "lab" || path === "lab/cancel")) {
    followLab(await response.clone().json(), (news, life) => callLog(news, life).catch(() => {}));
  }
  return response;
}

/** As `fetch`, for a path under `api/`. @param {string} url @param {RequestInit} request @returns {Promise<Response>} */
export function send(url, request) {
  const signal = request.signal ?? NEVER;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    const answered = answer(url, request, signal).then(resolve, reject);
    answered.then(() => signal.removeEventListener("abort", abort));
  });
}
