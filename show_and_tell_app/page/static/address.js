// The robot's addresses, with the token if the page has one.
// Unlike a cookie, local storage is out of reach of a server on another port of the same host.

const given = new URLSearchParams(location.hash.slice(1)).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname);
}

export function address(path, query = {}) {
  const token = localStorage.getItem("token");
  return new URL(`${path}?${new URLSearchParams(token ? { ...query, token } : query)}`, location.href).href;
}
