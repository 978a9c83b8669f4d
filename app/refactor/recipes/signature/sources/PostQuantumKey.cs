#nullable enable
#pragma warning disable SYSLIB5006 // .NET 10 marks parts of its post-quantum API as experimental.
using System;
using System.IO;
using System.Security.Cryptography;

namespace PostQuantum;

/// <summary>
/// A signing key that can be made empty and filled later, as RSA and ECDsa can and .NET's newer classes cannot.
/// One that is used while empty generates itself.
/// </summary>
public sealed class PostQuantumKey : IDisposable
{
    private readonly object gate = new();
    private MLDsa? key;

    public PostQuantumKey() { }

    public PostQuantumKey(PostQuantumKey other) => ImportParameters(other);

    private MLDsa Key
    {
        get { lock (gate) return key ??= MLDsa.GenerateKey(MLDsaAlgorithm.MLDsa65); }
    }

    public byte[] SignData(ReadOnlySpan<byte> data) => Key.SignData(data.ToArray());

    public byte[] SignData(Stream data) => SignData(ReadAll(data));

    public bool TrySignData(ReadOnlySpan<byte> data, Span<byte> destination, out int bytesWritten)
    {
        var signature = SignData(data);
        bytesWritten = signature.AsSpan().TryCopyTo(destination) ? signature.Length : 0;
        return bytesWritten > 0;
    }

    public bool VerifyData(ReadOnlySpan<byte> data, ReadOnlySpan<byte> signature) => Key.VerifyData(data, signature);

    public bool VerifyData(Stream data, ReadOnlySpan<byte> signature) => VerifyData(ReadAll(data), signature);

    public void ImportFromPem(ReadOnlySpan<char> pem) => Replace(MLDsa.ImportFromPem(pem));

    public void ImportFromEncryptedPem(ReadOnlySpan<char> pem, ReadOnlySpan<char> password) =>
        Replace(MLDsa.ImportFromEncryptedPem(pem, password));

    public void ImportPkcs8PrivateKey(ReadOnlySpan<byte> der, out int bytesRead)
    {
        Replace(MLDsa.ImportPkcs8PrivateKey(der));
        bytesRead = der.Length;
    }

    public void ImportEncryptedPkcs8PrivateKey(ReadOnlySpan<char> password, ReadOnlySpan<byte> der, out int bytesRead)
    {
        Replace(MLDsa.ImportEncryptedPkcs8PrivateKey(password, der));
        bytesRead = der.Length;
    }

    public void ImportSubjectPublicKeyInfo(ReadOnlySpan<byte> der, out int bytesRead)
    {
        Replace(MLDsa.ImportSubjectPublicKeyInfo(der));
        bytesRead = der.Length;
    }

    /// <summary>Takes a copy of the other key, or of its public half if that is all it has.</summary>
    public void ImportParameters(PostQuantumKey other)
    {
        string pem;
        try { pem = other.ExportPem(true); }
        catch (CryptographicException) { pem = other.ExportPem(false); }
        ImportFromPem(pem);
    }

    /// <summary>A copy that outlives this object.</summary>
    public PostQuantumKey ExportParameters(bool includePrivateParameters)
    {
        var copy = new PostQuantumKey();
        copy.ImportFromPem(ExportPem(includePrivateParameters));
        return copy;
    }

    public string ExportPem(bool includePrivateParameters) =>
        includePrivateParameters ? ExportPkcs8PrivateKeyPem() : ExportSubjectPublicKeyInfoPem();

    public byte[] ExportPkcs8PrivateKey() => Key.ExportPkcs8PrivateKey();

    public string ExportPkcs8PrivateKeyPem() => Key.ExportPkcs8PrivateKeyPem();

    public byte[] ExportEncryptedPkcs8PrivateKey(ReadOnlySpan<char> password, PbeParameters pbeParameters) =>
        Key.ExportEncryptedPkcs8PrivateKey(password, pbeParameters);

    public string ExportEncryptedPkcs8PrivateKeyPem(ReadOnlySpan<char> password, PbeParameters pbeParameters) =>
        Key.ExportEncryptedPkcs8PrivateKeyPem(password, pbeParameters);

    public byte[] ExportSubjectPublicKeyInfo() => Key.ExportSubjectPublicKeyInfo();

    public string ExportSubjectPublicKeyInfoPem() => Key.ExportSubjectPublicKeyInfoPem();

    public void Dispose() => key?.Dispose();

    private void Replace(MLDsa next)
    {
        lock (gate)
        {
            key?.Dispose();
            key = next;
        }
    }

    private static byte[] ReadAll(Stream stream)
    {
        using var copy = new MemoryStream();
        stream.CopyTo(copy);
        return copy.ToArray();
    }
}
