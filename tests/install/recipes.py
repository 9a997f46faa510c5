"""What the PYNQ images hold, of all that pynq and this package import.

The venvs are as sdbuild/packages/{python_packages_jammy,pynq} in Xilinx/PYNQ make them, at the tags
v3.0.1 and v3.1. Under them lie Ubuntu 22.04's own packages.
"""

PACKAGING_TOOLS = "pip==22.0.2 setuptools==59.6.0 wheel==0.37.1"

SYSTEM = """
    attrs==21.2.0 cffi==1.15.0 cryptography==3.4.8 cycler==0.11.0 decorator==4.4.2 fonttools==4.29.1
    kiwisolver==1.3.2 matplotlib==3.5.1 numpy==1.21.5 packaging==21.3 pandas==1.3.5 pillow==9.0.1
    pycparser==2.21 pygments==2.11.2 pyparsing==2.4.7 python-dateutil==2.8.1 pytz==2022.1
    six==1.16.0
"""

VENV = """
    asttokens==2.0.5 backcall==0.2.0 executing==0.9.1 ipython==8.4.0 jedi==0.18.1 jsonschema==4.9.0
    matplotlib-inline==0.1.3 nest-asyncio==1.5.5 parso==0.8.3 pexpect==4.8.0 pickleshare==0.7.5
    pip==22.0.2 prompt-toolkit==3.0.30 ptyprocess==0.7.0 pure-eval==0.2.2 pycparser==2.19
    pydantic==1.9.1 pyrsistent==0.18.1 python-dateutil==2.8.2 python-magic==0.4.27
    setuptools==59.6.0 stack-data==0.3.0 tqdm==4.64.0 traitlets==5.3.0 typing-extensions==4.3.0
    wcwidth==0.2.5
"""

# Also in the venv. Nothing pins tornado there; this is a release of the time.
JUPYTER = """
    anyio==3.6.1 ipykernel==6.15.1 ipywidgets==7.7.1 jupyter-client==7.3.4 jupyter-core==4.11.1
    jupyter-server==1.18.1 jupyterlab==3.4.4 jupyterlab-server==2.15.0 jupyterlab-widgets==1.1.1
    nbclassic==0.4.3 nbclient==0.5.13 nbconvert==6.5.0 nbformat==5.4.0 notebook==6.4.12
    notebook-shim==0.1.0 pyzmq==23.2.0 tornado==6.1 widgetsnbextension==3.6.1
"""

# The images take the last two from GitHub; these are the releases of the time. Of pynq's releases,
# 3.1.1 is the one that requires them by git+https, as image 3.1's does.
IMAGES = {
    "3.0.1": "pynq==3.0.1 pynqmetadata==0.1.2 pynqutils==0.1.1",
    "3.1": "pynq==3.1.1 pynqmetadata==0.1.9 pynqutils==0.1.2",
}

ENVIRONMENT = {
    "PIP_USE_PEP517": "1",  # from the images' /etc/pip.conf
    "GIT_ALLOW_PROTOCOL": "file",  # and this puts GitHub out of reach
}
