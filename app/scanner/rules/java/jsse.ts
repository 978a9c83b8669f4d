import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { TLS_CONTEXT, tlsIfOn, tlsList } from "./shared";

const property = (needs: string, names: string[], decoder: "tls-version" | "cipher-suite" | "tls-group"): Rule => ({
  ...tlsList(1, decoder),
  when: { from: "0", is: names },
  needs,
});

export const jsse: Library = {
  id: "jsse",
  name: "Java Secure Socket Extension",
  modules: {
    "javax.net.ssl": {
      // A context named for a version offers nothing newer.
      "SSLContext.getInstance": { algorithm: "tls", parameters: arg(0, { decoder: "tls-only-version" }) },
      "{SSLContext,SSLSocketFactory,SSLServerSocketFactory}.getDefault": TLS_CONTEXT,
      "TrustManagerFactory.getInstance": CERTIFICATE_LOAD,
      "KeyManagerFactory.getInstance": KEY_LOAD,
      SSLParameters: [
        { algorithm: arg(0, { decoder: "cipher-suite" }), arity: [1, 2], onlyIfKnown: true },
        { ...tlsList(1, "tls-version"), arity: 2 },
      ],
      "{*#setEnabledProtocols,SSLParameters#setProtocols}": tlsList(0, "tls-version"),
      "{*#setEnabledCipherSuites,SSLParameters#setCipherSuites}": tlsList(0, "cipher-suite"),
      "*#setProtocols": { algorithm: arg(0, { decoder: "tls-version" }), onlyIfKnown: true },
      "*#setCipherSuites": { algorithm: arg(0, { decoder: "cipher-suite" }), onlyIfKnown: true },
      "*#setSignatureSchemes": { algorithm: arg(0), purpose: "signature", onlyIfKnown: true },
      "*#setNamedGroups": tlsList(0, "tls-group"),
    },
    "javax.rmi.ssl": { "SslRMI{Client,Server}SocketFactory": TLS_CONTEXT },
    "javax.naming.ldap": { StartTlsRequest: TLS_CONTEXT },
    "": {
      // Clients of mail, directories and queues give these setters the same names.
      "*#set{UseSsl,UseSSL,UseTls,UseTLS,SSLOnConnect,StartTLSEnabled,StartTLSRequired,SslEnable,StarttlsEnable}":
        tlsIfOn(0),
      "*#set{Ssl,SSL,Tls,TLS,SecureSocket}Protocol": {
        algorithm: arg(0, { decoder: "tls-only-version" }),
        onlyIfKnown: true,
      },
      "System.setProperty": [
        property(
          "protocols",
          ["https.protocols", "jdk.tls.client.protocols", "jdk.tls.server.protocols"],
          "tls-version",
        ),
        property(
          "cipherSuites",
          ["https.cipherSuites", "jdk.tls.client.cipherSuites", "jdk.tls.server.cipherSuites"],
          "cipher-suite",
        ),
        {
          algorithm: arg(1, { split: "," }),
          purpose: "signature",
          when: { from: "0", is: ["jdk.tls.client.SignatureSchemes", "jdk.tls.server.SignatureSchemes"] },
          needs: "SignatureSchemes",
        },
        property("namedGroups", ["jdk.tls.namedGroups"], "tls-group"),
        { ...KEY_LOAD, when: { from: "0", is: ["javax.net.ssl.keyStore"] }, needs: "javax.net.ssl.keyStore" },
        {
          ...CERTIFICATE_LOAD,
          when: { from: "0", is: ["javax.net.ssl.trustStore"] },
          needs: "javax.net.ssl.trustStore",
        },
      ],
    },
  },
};
