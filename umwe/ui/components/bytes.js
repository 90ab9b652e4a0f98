// Unpacks the numbers and files that Python sends as base64, and hands files to the user.

/** Decode base64 into a typed array. */
export function decode(text, Type = Uint8Array) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return new Type(bytes.buffer);
}

/** Save a file, as a click on a download link would. */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
