<?php
$facts = openssl_x509_parse(<<<'PEM'
-----BEGIN CERTIFICATE-----
MIIBiDCCAS2gAwIBAgICEjQwCgYIKoZIzj0EAwIwMzELMAkGA1UEBhMCREUxEDAO
BgNVBAoMB0V4YW1wbGUxEjAQBgNVBAMMCWEuZXhhbXBsZTAeFw0yNjEyMzAxMDE1
NDdaFw0yNzEyMzAxMDE1NDdaMDMxCzAJBgNVBAYTAkRFMRAwDgYDVQQKDAdFeGFt
cGxlMRIwEAYDVQQDDAlhLmV4YW1wbGUwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNC
AARfRpMsGQWgCG8qJVty0GCVHEZ1O/S7l2GpU2HH+BBq8jScx8DSnpxtmw6XGo3D
6JENOgT+FsprkrF9l0rGwr1nozEwLzAMBgNVHRMEBTADAQH/MB8GA1UdEQQYMBaC
CWEuZXhhbXBsZYIJYi5leGFtcGxlMAoGCCqGSM49BAMCA0kAMEYCIQDtgrZM5L0G
7frtzbt6wuIPtFUcDcm36GGhZt6M+4AtiAIhAKlu7uy9A2XBNRjLQLoYDFkcG/8I
CtwfXvGV+/uyuHdr
-----END CERTIFICATE-----
PEM);
// The purposes that are known differ between versions of OpenSSL.
$facts['purposes'] = $facts['purposes'][2];
print_r($facts);
var_dump(openssl_x509_parse('no certificate'));
