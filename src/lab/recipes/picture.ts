import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Finding } from './findings.js';

const [INK, BLUE, AMBER, RED] = ['#222222', '#4269d0', '#b9770e', '#d9482b'];
const ROW_HEIGHT = 40;
const LEFT_WIDTH = 560;
const RIGHT_WIDTH = 360;

const nameOf = ({ method, model }: Finding): string => (model === method ? model : `${method}: ${model}`);

const key = (text: string, fill: string, dx: number): Plot.Markish =>
  Plot.text([text], { frameAnchor: 'top-left', dx, dy: -16, fill });

const title = (text: string): Plot.Markish =>
  Plot.text([text], { frameAnchor: 'top-left', dy: -38, fontWeight: 'bold' });

/** An SVG of each model that has a claim: its accuracy beside the paper's and one rule's, and how it does on traffic. */
export function pictureOf(findings: Finding[]): string {
  const claims = findings.filter(({ claimed }) => claimed !== undefined);
  const tested = claims.filter(({ traffic }) => traffic);
  const { document } = parseHTML('<html></html>');
  const height = 85 + ROW_HEIGHT * claims.length;
  const y = nameOf;
  const frame = { document, height, marginTop: 50, marginRight: 45, style: { fontSize: '12px', color: INK } };
  const rows = { domain: claims.map(nameOf), label: null, tickSize: 0 };
  const shares = { tickFormat: '.0%', grid: true, label: null, ticks: 5 };

  const accuracy = Plot.plot({
    ...frame,
    width: LEFT_WIDTH,
    marginLeft: 200,
    x: { ...shares, nice: true, inset: 8 },
    y: rows,
    marks: [
      title("Accuracy on the paper's data"),
      key('| paper', INK, 0),
      key('● ours, 95% interval', BLUE, 60),
      key('▲ one rule', AMBER, 200),
      Plot.dot(claims, { y, x: ({ shortcut }) => shortcut.accuracy, symbol: 'triangle', fill: AMBER, r: 4, dy: 9 }),
      Plot.ruleY(claims, {
        y,
        x1: (f) => f.accuracyInterval.low,
        x2: (f) => f.accuracyInterval.high,
        stroke: BLUE,
        strokeWidth: 2,
      }),
      Plot.dot(claims, { y, x: 'accuracy', fill: BLUE, r: 4 }),
      Plot.tickX(claims, { y, x: 'claimed', stroke: INK, strokeWidth: 1.5, inset: 7 }),
    ],
  });

  const bars = (figure: 'recall' | 'falsePositiveRate', fill: string, dy: number): Plot.Markish[] => {
    const x = ({ traffic }: Finding): number => traffic?.[figure] ?? 0;
    const text = (finding: Finding): string => `${Math.round(100 * x(finding))}%`;
    return [
      Plot.ruleY(tested, { y, x, stroke: fill, strokeWidth: 11, dy }),
      Plot.text(tested, { y, x, text, textAnchor: 'start', dx: 4, dy }),
    ];
  };
  const traffic = Plot.plot({
    ...frame,
    width: RIGHT_WIDTH,
    marginLeft: 15,
    x: { ...shares, domain: [0, 1] },
    y: { ...rows, axis: null },
    marks: [
      title('The same model on other traffic'),
      key('■ phishing caught', BLUE, 0),
      key('■ legitimate flagged', RED, 130),
      bars('recall', BLUE, -7),
      bars('falsePositiveRate', RED, 7),
      Plot.text(
        claims.filter((claim) => !claim.traffic),
        { y, x: 0, text: () => 'needs more than a URL', textAnchor: 'start', dx: 4, fillOpacity: 0.6 },
      ),
    ],
  });

  const width = LEFT_WIDTH + (tested.length > 0 ? RIGHT_WIDTH : 0);
  const right = tested.length > 0 ? `<g transform="translate(${LEFT_WIDTH})">${traffic.outerHTML}</g>` : '';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"><rect width="100%" height="100%" fill="white"/>${accuracy.outerHTML}${right}</svg>\n`;
}
