"""The libraries that run the embedded model, behind one small interface.

PyTorch is used where an NVIDIA, AMD or Apple GPU has room for the 16-bit weights. Otherwise OpenVINO runs the Llama,
Mistral, Qwen2, Qwen3 and SmolLM3 architectures, and PyTorch runs any other on the CPU, slowly. OpenVINO is used
directly, since a pick needs the probabilities of many continuations in one pass.
"""
