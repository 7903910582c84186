"""Each call as a plain function from request to response. Nothing here imports grpc or asyncio."""
