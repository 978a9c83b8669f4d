import { NAME, type Library } from "../schema";
import { jose } from "../shapes";

export const jwtMiddleware: Library = {
  id: "jwt-middleware",
  name: [
    "express-jwt",
    "passport-jwt",
    "koa-jwt",
    "@fastify/jwt",
    "@nestjs/jwt",
    "@hapi/jwt",
    "fast-jwt",
    "jwt-simple",
    "nJwt",
    "jws",
    "jwa",
    "jwt-encode",
    "aws-jwt-verify",
  ],
  modules: {
    "{express-jwt,express-jwt.expressjwt,koa-jwt,passport-jwt.Strategy,fast-jwt.createVerifier}": {
      "": { algorithm: jose("0.algorithms"), operation: "verify" },
    },
    "{@fastify/jwt,fastify-jwt}": {
      "*#register": {
        algorithm: "unknown",
        parameters: jose("1.sign.algorithm"),
        when: { from: "0", is: ["@fastify.jwt", "fastify-jwt", "fastifyJwt"] },
      },
    },
    // @fastify/jwt adds these to each request and reply. Its key decides the algorithm, unless the call names one.
    "": {
      "*#jwtSign": {
        algorithm: "unknown",
        parameters: jose("1.algorithm|1.sign.algorithm"),
        operation: "sign",
      },
      "*#jwtVerify": {
        algorithm: "unknown",
        parameters: jose("0.algorithms|0.verify.algorithms"),
        operation: "verify",
      },
    },
    fastify: {
      "{,fastify,FastifyInstance}#jwt.{sign,verify}": { algorithm: "unknown", operation: NAME },
    },
    "fast-jwt": { createSigner: { algorithm: jose("0.algorithm"), operation: "sign" } },
    "@nestjs/jwt": {
      // The module's options choose the algorithm, unless the call names one.
      "JwtService#sign{,Async}": { algorithm: jose("1.algorithm"), operation: "sign" },
      "JwtService#verify{,Async}": { algorithm: jose("1.algorithms"), operation: "verify" },
      // Without a key or options, each call brings its own.
      "JwtModule.register": {
        algorithm: jose("0.signOptions.algorithm", { default: "HS256" }),
        when: { from: "0.secret|0.privateKey|0.signOptions|0.secretOrKeyProvider", is: ["$present"] },
        operation: "sign",
      },
      "JwtModule.registerAsync": {
        algorithm: jose("0.useFactory.$result.signOptions.algorithm", { default: "HS256" }),
        when: { from: "0.useFactory", is: ["$present"] },
        operation: "sign",
      },
    },
    "@hapi/jwt": {
      "token.generate": { algorithm: jose("1.algorithm"), operation: "sign" },
      "token.verify{,Signature}": { algorithm: jose("1.algorithm"), operation: "verify" },
    },
    njwt: {
      create: { algorithm: jose(2, { default: "HS256" }), operation: "sign" },
      verify: { algorithm: jose(2), operation: "verify" },
    },
    "aws-jwt-verify": {
      "JwtRsaVerifier.create": { algorithm: "rsa", purpose: "signature", operation: "verify" },
      "{Cognito,}JwtVerifier.create": { algorithm: "unknown", purpose: "signature", operation: "verify" },
    },
    "@elysiajs/jwt": { "{,jwt}": { algorithm: jose("0.alg", { default: "HS256" }) } },
    "@tsndr/cloudflare-worker-jwt": {
      "{sign,verify}": { algorithm: jose("2|2.algorithm", { default: "HS256" }), operation: NAME },
    },
    "atlassian-jwt": {
      encodeSymmetric: { algorithm: jose(2, { default: "HS256" }), operation: "sign" },
      "{en,de}codeAsymmetric": { algorithm: "rsa", purpose: "signature" },
      decodeSymmetric: { algorithm: "hmac", parameters: jose(2), operation: "verify" },
    },
    "firebase-token-generator": { "": { algorithm: "hmac", components: ["sha256"] } },
    jwa: { "": { algorithm: jose(0) } },
    "jwt-encode": { "": { algorithm: "hmac", components: ["sha256"], operation: "sign" } },
    "jwt-simple": {
      encode: { algorithm: jose(2, { default: "HS256" }), operation: "sign" },
      decode: { algorithm: jose(3), operation: "verify" },
    },
    jws: {
      "{sign,createSign}": { algorithm: jose("0.header.alg"), operation: "sign" },
      verify: { algorithm: jose(1), operation: "verify" },
      createVerify: { algorithm: jose("0.algorithm"), operation: "verify" },
    },
  },
};
