import { createStore } from 'idb-keyval';

/** For what is too large for `saved`, and for what the workers share with the page. */
export const database = createStore('phishsieve', 'values');
