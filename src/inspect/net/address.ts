/** Which addresses and ports may be contacted. Pure: nothing here touches the network. */
import ipaddr from 'ipaddr.js';
import { PhishsieveError } from '../../error.js';
import { words } from '../../url/words.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export type AddressKind = 'public' | 'loopback' | 'private' | 'link-local' | 'cloud-metadata' | 'reserved';

/** `true` allows loopback and private networks. A list allows only its addresses and CIDR ranges, of any kind. */
export type AllowPrivate = boolean | readonly string[];

const KINDS: Record<string, AddressKind> = {
  unicast: 'public',
  loopback: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
  linkLocal: 'link-local',
};

// Services that hand out a cloud machine's secrets from outside the link-local range: AWS, Google, Alibaba, Azure.
const CLOUD_METADATA = new Set(words('fd00:ec2::254 fd20:ce::254 100.100.100.200 168.63.129.16'));
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

// The Fetch standard's bad ports: their services (mail, IRC, SIP) could take an HTTP request for commands.
const BAD_PORTS = new Set(
  words(`0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119
    123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993
    995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`).map(Number),
);

export const isBadPort = (port: number): boolean => BAD_PORTS.has(port);

const isIn = (address: Address, range: [Address, number]): boolean =>
  address.kind() === range[0].kind() && address.match(range);

/** `::ffff:10.0.0.1` and `64:ff9b::10.0.0.1` both reach 10.0.0.1. */
function destinationOf(text: string): Address {
  const address = ipaddr.process(text);
  return isIn(address, NAT64) ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** @example addressKind('::ffff:7f00:1') // 'loopback' */
export function addressKind(text: string): AddressKind {
  if (!ipaddr.isValid(text)) return 'reserved';
  const address = destinationOf(text);
  if (CLOUD_METADATA.has(address.toString())) return 'cloud-metadata';
  const kind = KINDS[address.range()] ?? 'reserved';
  return kind === 'public' && address.kind() === 'ipv6' && !isIn(address, GLOBAL_IPV6) ? 'reserved' : kind;
}

function parseRange(text: string): [Address, number] {
  if (ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  if (ipaddr.isValid(text)) return [ipaddr.parse(text), text.includes(':') ? 128 : 32];
  throw new PhishsieveError('invalid-option', `"${text}" is not an IP address or a range such as 10.1.0.0/16.`);
}

/** Gives the test of whether an address may be contacted. */
export function addressRule(allowPrivate: AllowPrivate = false): (address: string) => boolean {
  const ranges = Array.isArray(allowPrivate) ? allowPrivate.map(parseRange) : [];
  return (address) => {
    const kind = addressKind(address);
    if (kind === 'public' || (allowPrivate === true && (kind === 'loopback' || kind === 'private'))) return true;
    return ipaddr.isValid(address) && ranges.some((range) => isIn(destinationOf(address), range));
  };
}
