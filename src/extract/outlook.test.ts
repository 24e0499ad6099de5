import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compoundFile, outlookFolder, testDetector } from '../../test/support/scan-samples.js';
import { scanFile } from '../scan/index.js';

const detector = await testDetector();
const scan = (folder) => scanFile(detector, compoundFile(folder), 'a.msg');

const phish = outlookFolder(
  {
    '0037': 'Rechnung fällig',
    '007D': 'From: pay@bad.example\r\nMessage-ID: <1@bad.example>\r\nAuthentication-Results: mx; spf=fail\r\n',
    1013: Buffer.from(`${' '.repeat(5000)}<a href="https://bad.example/a">pay</a>`),
  },
  {
    '__recip_version1.0_#00000000': outlookFolder({ '39FE': 'ann@corp.example' }),
    '__attach_version1.0_#00000000': outlookFolder({ 3707: 'a.pdf', 3701: Buffer.from('%PDF-1.7') }),
  },
);

/** Compressed RTF that uses literals only. */
function compressedRtf(rtf) {
  const body = Buffer.from(rtf.replace(/.{1,8}/gs, '\0$&'), 'latin1');
  const header = Buffer.from('....____LZFu\0\0\0\0');
  header.writeUInt32LE(body.length + 12, 0);
  header.writeUInt32LE(rtf.length, 4);
  return Buffer.concat([header, body]);
}

describe('Outlook files', () => {
  it('reads headers, recipients, body and attachments', async () => {
    expect((await scan(phish)).messages).toMatchObject([
      {
        verdict: 'phishing',
        subject: 'Rechnung fällig',
        from: 'pay@bad.example',
        recipients: ['ann@corp.example'],
        authentication: { spf: 'fail' },
        unread: [{ attachment: 'a.pdf' }],
      },
    ]);
  });

  it('reads a message inside a report', async () => {
    const attachment = outlookFolder({ 3001: 'Rechnung', 3701: phish });
    const report = outlookFolder(
      { '5D01': 'ann@corp.example', 1000: 'Real?' },
      { '__attach_version1.0_#0': attachment },
    );
    const { messages, links } = await scan(report);
    expect(messages).toMatchObject([{ from: 'pay@bad.example', forwardedBy: { from: 'ann@corp.example' } }]);
    expect(links).toMatchObject([{ url: 'https://bad.example/a', attachment: 'Rechnung' }]);
  });

  it('reads the HTML that RTF wraps, and the links of plain RTF', async () => {
    const wrapped = String.raw`{\rtf1\ansi\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag84 <a href="https://bad.example/\'e4">}\htmlrtf {\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt\htmlrtf0 go\u111?d.example\htmlrtf }}\htmlrtf0 {\*\htmltag92 </a>}}`;
    expect((await scan(outlookFolder({ 1009: compressedRtf(wrapped) }))).links).toMatchObject([
      { input: 'https://bad.example/ä', text: 'good.example' },
    ]);
    const plain = String.raw`{\rtf1{\*\xmlnstbl http://schemas.example/}{\field{\*\fldinst{HYPERLINK "https://bad.example/b"}}{\fldrslt pay}}}`;
    expect((await scan(outlookFolder({ 1009: compressedRtf(plain) }))).links).toMatchObject([
      { input: 'https://bad.example/b' },
    ]);
  });

  it('tells an Office document from a message', async () => {
    expect((await scan({ WordDocument: Buffer.from('x') })).unread[0].reason).toContain('Office document');
  });

  it('refuses a chain of sectors that is a loop', async () => {
    const bytes = Buffer.from(compoundFile(phish));
    const directory = bytes.readUInt32LE(48);
    bytes.writeUInt32LE(directory, (bytes.readUInt32LE(76) + 1) * 512 + directory * 4);
    expect((await scanFile(detector, bytes)).unread).toMatchObject([{ code: 'damaged' }]);
  });

  it('never calls a file clean that was cut short', async () => {
    const bytes = compoundFile(phish);
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length), async (length) => {
        const { verdict, unread } = await scanFile(detector, bytes.subarray(0, length));
        expect(verdict).not.toBe('clean');
        expect(unread.map(({ code }) => code)).not.toContain('unreadable');
      }),
    );
  });
});
