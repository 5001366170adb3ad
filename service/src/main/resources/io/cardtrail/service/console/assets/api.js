// Calls the service's public API. Paths are relative, so a proxy may serve it under a prefix.

const KEY_ITEM = "cardtrail-key";
const DEFAULT_TIMEOUT_MS = 30_000;

export const apiKey = {
  isSet: () => sessionStorage.getItem(KEY_ITEM) !== null,
  set: (key) => sessionStorage.setItem(KEY_ITEM, key),
  forget: () => sessionStorage.removeItem(KEY_ITEM),
};

/** A request that failed. `status` is 0 when no answer came from the service itself. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** A path whose interpolated values cannot change its shape. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** Resolves to the answer's `body` and `headers`. Parameters without a value are left out. */
export async function request(method, target, options = {}) {
  const { query = {}, json, reviver, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(KEY_ITEM)}` };
  if (json) headers["Content-Type"] = "application/json";
  let response;
  let text;
  try {
    response = await fetch(`${target}?${search}`, {
      method,
      headers,
      body: json && JSON.stringify(json),
      cache: "no-store",
      signal: AbortSignal.timeout(timeoutMs),
    });
    text = await response.text();
  } catch (error) {
    const cause = error.name === "TimeoutError" ? ` (no answer in ${timeoutMs / 1000} s)` : "";
    throw new ApiError(0, `The service is unreachable${cause}.`);
  }
  if (response.ok) return { body: text ? JSON.parse(text, reviver) : null, headers: response.headers };
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    throw new ApiError(response.status, JSON.parse(text).detail);
  }
  throw new ApiError(0, `The service is unreachable (HTTP ${response.status} from a proxy).`);
}

export const get = async (target, options) => (await request("GET", target, options)).body;
