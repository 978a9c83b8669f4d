#nullable disable
using System;
using System.Security.Cryptography;

/// <summary>Stands in for the old cipher's one-call ECB methods, which do not go by its Mode.</summary>
internal static class AesEnvelopeEcb
{
    public static byte[] Seal(SymmetricAlgorithm old, ReadOnlySpan<byte> plaintext)
    {
        using var envelope = new AesEnvelope(old.BlockSize, 256) { Mode = CipherMode.ECB };
        using var sealer = envelope.CreateEncryptor(old.Key, null);
        return sealer.TransformFinalBlock(plaintext.ToArray(), 0, plaintext.Length);
    }

    /// <summary>Reads envelopes, and reads other data with the old cipher.</summary>
    public static byte[] Open(SymmetricAlgorithm old, ReadOnlySpan<byte> data, Func<byte[], byte[]> readOld)
    {
        // Either half of the name is enough, so a damaged envelope is rejected and not read as old data.
        bool isEnvelope = data.StartsWith("CyberSeq"u8) || (data.Length > 8 && data[8..].StartsWith("Envelope"u8));
        if (!isEnvelope) return readOld(data.ToArray());
        using var envelope = new AesEnvelope(old.BlockSize, 256) { Mode = CipherMode.ECB };
        using var opener = envelope.CreateDecryptor(old.Key, null);
        return opener.TransformFinalBlock(data.ToArray(), 0, data.Length);
    }
}
