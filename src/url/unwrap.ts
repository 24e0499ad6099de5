import { type Link, type NoLink, parseLink } from './link.js';
import { wrapperOf } from './wrappers.js';

/** Mail that is forwarded between companies gathers three or four wrappers. */
export const MAX_WRAPPER_DEPTH = 10;

export interface Unwrapped {
  /** The wrappers that were taken off, outermost first. */
  wrappers: readonly { name: string; link: Link }[];
  /** What a click ends at. A wrapper may hold a `javascript:` URL, and that is its only way to hold no link. */
  target: Link | NoLink;
  /** The target is still a wrapper, past `MAX_WRAPPER_DEPTH`. */
  tooDeep: boolean;
}

/**
 * Reads a link and takes known wrappers off it, with no request.
 * @example unwrap('https://www.google.com/url?q=https://bad.example/').target // the link https://bad.example/
 */
export function unwrap(input: string): Unwrapped {
  const wrappers: { name: string; link: Link }[] = [];
  let target = parseLink(input);
  while (!('problem' in target)) {
    const wrapper = wrapperOf(target);
    const text = wrapper?.read(target);
    if (!wrapper || !text) break;
    const inner = parseLink(text);
    if ('problem' in inner && inner.problem !== 'script') break;
    if (wrappers.length === MAX_WRAPPER_DEPTH) return { wrappers, target, tooDeep: true };
    wrappers.push({ name: wrapper.name, link: target });
    target = inner;
  }
  return { wrappers, target, tooDeep: false };
}
