// Draws nothing, and leaves its data in the store for the atlas. Unchanged data is not sent again.

import { put } from "./store.js";

export default function ({ data }) {
  put(data.name, data.value);
}
