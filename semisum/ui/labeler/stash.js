// Keeps unsaved events in the browser, through a reload, a closed tab and a change of port.
//
// localStorage belongs to one port, and cookies to all. So the events are copied to cookies too,
// under a path that only `collect` asks for: other requests, and other servers, never get them.

const COOKIE_SECONDS = 30 * 24 * 3600;
const COOKIE_LENGTH = 3900; // browsers drop one of over 4,096 bytes
const COOKIES = 14; // the server refuses a request with over 64 KB of them
const OWN_COOKIE = `semisum-waiting-${location.port}-`;

// A browser may block its storage. Answers then wait in memory only.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

// An empty value deletes it.
function setCookie(name, value, path = "/") {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  const lasting = `max-age=${value ? COOKIE_SECONDS : 0}; path=${path}; SameSite=Strict${secure}`;
  withStorage(() => (document.cookie = `${name}=${value}; ${lasting}`));
}

function oldestFirst(a, b) {
  return a.time - b.time || a.seq - b.seq;
}

function pack(event) {
  return btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(event))));
}

function unpack(text) {
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(text), (c) => c.charCodeAt(0))));
}

class Stash {
  constructor(project, path) {
    // Each event has a storage key of its own, so that two tabs cannot overwrite each other's.
    this.prefix = `semisum:${project}:event:`;
    this.path = path;
    this.cookies = COOKIES; // how many may be in use
  }

  events() {
    const keys = withStorage(Object.keys)?.filter((key) => key.startsWith(this.prefix)) ?? [];
    return keys.flatMap((key) => JSON.parse(localStorage.getItem(key)) ?? []).sort(oldestFirst);
  }

  // False if the browser's storage is blocked.
  add(events) {
    const stored = withStorage((storage) => {
      for (const event of events) storage.setItem(this.prefix + event.key, JSON.stringify(event));
      return true;
    });
    this.copyToCookies();
    return Boolean(stored);
  }

  remove(events) {
    for (const { key } of events) withStorage((storage) => storage.removeItem(this.prefix + key));
    if (events.length) this.copyToCookies();
  }

  // Takes over the events that were left at other ports.
  async collect() {
    const cookies = await (await fetch(this.path)).json();
    const names = Object.keys(cookies).filter((name) => !name.startsWith(OWN_COOKIE));
    const events = names.flatMap((name) => cookies[name].split(".").map(unpack));
    if (events.length && this.add(events)) for (const name of names) setCookie(name, "", this.path);
    return events;
  }

  copyToCookies() {
    const values = [];
    for (const packed of this.events().map(pack)) {
      const fits = values.length && values.at(-1).length + packed.length < COOKIE_LENGTH;
      values.push(fits ? `${values.pop()}.${packed}` : packed);
    }
    const used = Math.min(values.length, COOKIES);
    for (let n = 0; n < Math.max(used, this.cookies); n++) {
      setCookie(OWN_COOKIE + n, values[n] ?? "", this.path);
    }
    this.cookies = used;
  }
}
