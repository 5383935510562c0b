"""Self-signed certificates for 127.0.0.1."""

import subprocess


def make_certificate(folder, name, *protection):
    files = {"tls_cert": folder / f"{name}.crt", "tls_key": folder / f"{name}.key"}
    request = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={name}"
    outputs = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", files["tls_cert"], "-keyout", files["tls_key"]]
    subprocess.run([*request.split(), *outputs, *(protection or ["-nodes"])], check=True, capture_output=True)
    return files
