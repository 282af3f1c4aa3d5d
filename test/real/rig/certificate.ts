import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from './install';

/** A key and a certificate for `names`, such as `DNS:db-0`, that is its own authority. The files go below `parent`. */
export function selfSignedCertificate(parent: string, names: string) {
  const folder = mkdtempSync(join(parent, 'tls-'));
  const [keyFile, certFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const subject = ['-subj', `/CN=${names.replace(/^\w+:|,.*/g, '')}`, '-addext', `subjectAltName=${names}`];
  const args = [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-days',
    '2',
    ...subject,
    '-keyout',
    keyFile,
    '-out',
    certFile,
  ];
  execFileSync(program('openssl'), args, { stdio: 'pipe' });
  return { keyFile, certFile, key: readFileSync(keyFile, 'utf8'), cert: readFileSync(certFile, 'utf8') };
}
