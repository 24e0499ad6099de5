import { words } from './words.js';

/** Domains whose subdomains go to anyone who asks, and that the Public Suffix List may not know. */
const PLATFORMS = new Set(
  words(`
    000webhostapp.com bearblog.dev brizy.site carrd.co cpanel.site cprapid.com daftpage.com dorik.io framer.ai
    framer.app framer.website ghost.io gitbook.io glitch.me godaddysites.com hashnode.dev hostingersite.com itch.io
    jimdofree.com jimdosite.com justns.ru lovable.app medium.com mybluehost.me myshopify.com mystrikingly.com
    neocities.org notion.site on-fleek.app pantheonsite.io plesk.page repl.co replit.app site123.me square.site
    squarespace.com studio.site substack.com surge.sh teachable.com tilda.ws tumblr.com typedream.app ubpages.com
    ukit.me webflow.io webwave.dev weebly.com weeblysite.com wixsite.com wixstudio.com wordpress.com
    wpengine.com xsph.ru yolasite.com zapier.app

    b12sites.com bitrix24.site ck.page clickfunnels.com company.site hpage.com jimdo.com livejournal.com mailchimpsites.com
    mmm.page mozellosite.com mssg.me myclickfunnels.com myfreesites.net mypixieset.com myportfolio.com odoo.com
    over-blog.com pagedemo.co peraichi.com powerappsportals.com strikingly.com systeme.io teemill.com tiiny.site
    ucoz.net ucraft.site w3spaces.com webs.com webstarts.com webydo.com wikidot.com zyrosite.com

    42web.io altervista.org atwebpages.com b-cdn.net cloudclusters.net cyclic.app drv.tw edgeone.app edgeone.dev
    epizy.com fleek.co free.nf great-site.net hstn.me infinityfreeapp.com kesug.com liveblog365.com loca.lt
    lovestoblog.com mixh.jp onlinehome.us rf.gd serveo.net sg-host.com somee.com tw1.ru unaux.com webcindario.com
    wuaze.com x10.mx xsrv.jp

    25u.com 2waky.com almostmy.com chickenkiller.com crabdance.com dsmtp.com freeddns.com itemdb.com jetos.com
    justdied.com kro.kr line.pm misecure.com mooo.com nip.io onedumb.com sslip.io vizvaz.com wikaba.com work.gd zyns.com

    home.pl jotform.com nazwa.pl sharepoint.com typeform.com
  `),
);

const IPFS_GATEWAY = /\.(ip[fn]s\.[^.]+\.[^.]+)$/;

/** By domain: platforms whose tenants lie deeper, and the suffix that they are under. */
const DEEP_PLATFORMS = new Map<string, RegExp>([
  ['azure.com', /\.([^.]+\.cloudapp\.azure\.com)$/],
  ['aliyuncs.com', /\.(oss-[^.]+\.aliyuncs\.com)$/],
  ['myqcloud.com', /\.(cos(?:-website)?\.[^.]+\.myqcloud\.com)$/],
  ['backblazeb2.com', /\.(s3\.[^.]+\.backblazeb2\.com)$/],
  ['secureserver.net', /\.(host\.secureserver\.net)$/],
  ...words('dweb.link nftstorage.link w3s.link cf-ipfs.com flk-ipfs.xyz infura-ipfs.io').map(
    (domain): [string, RegExp] => [domain, IPFS_GATEWAY],
  ),
]);

/** The suffix under which `host`, a subdomain of `domain`, is a tenant, or null. */
export function platformOf(domain: string, host: string): string | null {
  // Blogger and Webnode serve their sites under dozens of country suffixes.
  if (PLATFORMS.has(domain) || domain.startsWith('blogspot.') || domain.startsWith('webnode.')) return domain;
  return DEEP_PLATFORMS.get(domain)?.exec(host)?.[1] ?? null;
}

const FIRST_FOLDER = /^\/([^/]+)/;
const IPFS_CONTENT = /^\/ip[fn]s\/([^/]+)/;

/** By domain: hosts whose tenants are folders, and where the path names the tenant. */
const PATH_TENANTS = new Map<string, [host: RegExp, path: RegExp][]>([
  [
    'googleapis.com',
    [
      [/^(?:commondata)?storage\./, FIRST_FOLDER],
      [/^firebasestorage\./, /^\/v0\/b\/([^/]+)/],
    ],
  ],
  [
    'google.com',
    [
      [/^sites\./, /^\/(?:view\/|site\/|[^/.]+\.[^/]+\/)([^/]+)/],
      [/^storage\.cloud\./, FIRST_FOLDER],
    ],
  ],
  ['amazonaws.com', [[/^s3(?:[.-][a-z0-9-]+){0,2}\.amazonaws\.com$/, FIRST_FOLDER]]],
  ['backblazeb2.com', [[/^f\d+\./, /^\/file\/([^/]+)/]]],
  ['githubusercontent.com', [[/^(?:raw|gist)\./, FIRST_FOLDER]]],
  ['linktr.ee', [[/^linktr\./, FIRST_FOLDER]]],
  ['ipfs.io', [[/^/, IPFS_CONTENT]]],
  ['cloudflare-ipfs.com', [[/^/, IPFS_CONTENT]]],
  ['cf-ipfs.com', [[/^cf-ipfs\./, IPFS_CONTENT]]],
]);

/** For `storage.googleapis.com/bucket/a.html`: `{ path: '/bucket', name: 'bucket' }`. */
export function pathTenantOf(domain: string, host: string, path: string): { path: string; name: string } | null {
  const match = PATH_TENANTS.get(domain)
    ?.find(([hosts]) => hosts.test(host))?.[1]
    .exec(path);
  return match ? { path: match[0], name: match[1].toLowerCase() } : null;
}
