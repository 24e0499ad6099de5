export interface Preset {
  name: string;
  title: string;
  about: string;
  url: string;
  /** Where the publisher gives registered users another address: `{key}` in it stands for their key. */
  keyed?: { url: string; variable: string };
  /** In short. The publisher's own page decides. */
  terms: string;
  termsUrl: string;
  /** How long a scheduled refresh waits between requests. */
  refreshMinutes: number;
  threat?: string;
}

/** @example const feed = await readFeed((await fetch(PRESETS[0].url)).body, { ...PRESETS[0], model: detector.model }); */
export const PRESETS: readonly Preset[] = [
  {
    name: 'phishtank',
    title: 'PhishTank',
    about: 'phishing URLs that its community has verified and that are online',
    url: 'https://data.phishtank.com/data/online-valid.csv.gz',
    keyed: { url: 'https://data.phishtank.com/data/{key}/online-valid.csv.gz', variable: 'PHISHTANK_KEY' },
    terms: "Under Cisco's terms of use. A few downloads a day; automatic fetching needs an application key.",
    termsUrl: 'https://phishtank.org/developer_info.php',
    refreshMinutes: 12 * 60,
  },
  {
    name: 'openphish',
    title: 'OpenPhish',
    about: 'the newest phishing URLs of its community feed',
    url: 'https://raw.githubusercontent.com/openphish/public_feed/refs/heads/main/feed.txt',
    terms: "Non-commercial use. Commercial use needs OpenPhish's written permission.",
    termsUrl: 'https://openphish.com/terms.html',
    refreshMinutes: 6 * 60,
  },
  {
    name: 'urlhaus',
    title: 'URLhaus',
    about: "abuse.ch's URLs that spread malware",
    url: 'https://urlhaus.abuse.ch/downloads/csv_online/',
    keyed: { url: 'https://urlhaus-api.abuse.ch/v2/files/exports/{key}/recent.csv', variable: 'URLHAUS_AUTH_KEY' },
    terms: 'Free under fair use; commercial use may need a subscription. abuse.ch asks for a free Auth-Key.',
    termsUrl: 'https://urlhaus.abuse.ch/api/',
    refreshMinutes: 60,
    threat: 'malware',
  },
  {
    name: 'cert-polska',
    title: 'CERT Polska',
    about: 'domains of the last six months that defraud people in Poland',
    url: 'https://hole.cert.pl/domains/v2/domains.txt',
    terms: 'Free for everyone to use.',
    termsUrl: 'https://cert.pl/lista-ostrzezen/',
    refreshMinutes: 15,
  },
  {
    name: 'phishing-database',
    title: 'Phishing.Database',
    about: 'phishing domains that still answer; a large list, gathered automatically',
    url: 'https://phish.co.za/latest/phishing-domains-ACTIVE.txt',
    terms: 'MIT licence.',
    termsUrl: 'https://github.com/Phishing-Database/Phishing.Database',
    refreshMinutes: 6 * 60,
  },
];

const squeezed = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, '');

/** @example presetNamed('Phishing.Database')?.name // 'phishing-database' */
export function presetNamed(name: string): Preset | undefined {
  return PRESETS.find((preset) => squeezed(preset.name) === squeezed(name));
}
