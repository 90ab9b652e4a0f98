// Moves the owner's secret from the address bar into local storage, and hands it to the server.

const STORAGE_KEY = "umwe owner secret";
const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

export default function ({ data, setStateValue }) {
  const url = new URL(window.location.href);
  let secret = url.searchParams.has(data.parameter) ? url.hash.slice(1) : "";
  if (secret) {
    url.hash = "";
    url.searchParams.delete(data.parameter);
    window.history.replaceState(window.history.state, "", url);
  }
  try {
    if (secret) {
      window.localStorage.setItem(STORAGE_KEY, secret);
      document.cookie = `${data.cookie}=1; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
    }
    secret ||= window.localStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    // The browser forbids storage. The link still works, until the page is reloaded.
  }
  setStateValue("secret", secret);
}
