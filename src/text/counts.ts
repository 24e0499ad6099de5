/** A whole number, as `12,345`. `toLocaleString` would first load the locale's data, which slows a command's start. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');

/** `1 link`, `2,000 links` */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;
