import picocolors from 'picocolors';

export const colours = picocolors.createColors(
  !process.env.NO_COLOR && (process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : process.stdout.isTTY === true),
);

export { printable } from '../text/printable.js';
